from urllib.parse import urljoin

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def full_address(context: Context, path: str) -> str:
    """The address that other devices can open, or failing that, this computer's own."""
    return urljoin(str(context["class_address"]) or context["request"].build_absolute_uri(), path)


@register.simple_tag(takes_context=True)
def class_tab(context: Context, view_name: str, label: str) -> str:
    """A page names its tab in ``tab``, unless it lies under that tab's address."""
    url = reverse(view_name, args=[context["classroom"].pk])
    named = context.get("tab")
    is_current = named == view_name if named else context["request"].path.startswith(url)
    markup = '<a href="{}" aria-current="page">{}</a>' if is_current else '<a href="{}">{}</a>'
    return format_html(markup, url, label)
