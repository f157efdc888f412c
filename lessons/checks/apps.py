from django.apps import AppConfig


class ChecksConfig(AppConfig):
    name = "lessons.checks"

    def ready(self) -> None:
        from lessons.checks.setting import close_all
        from lessons.classrooms.classes import carried_over

        carried_over.connect(close_all)
