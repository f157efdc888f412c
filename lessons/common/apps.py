from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """``<id:name>`` in an address: a longer number would overflow the database's integer."""

    regex = "[0-9]{1,15}"


class CommonConfig(AppConfig):
    name = "lessons.common"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
