from collections.abc import Hashable

from django import template
from django.utils.safestring import SafeString

from lessons.common.parts import markup_of

register = template.Library()


@register.filter
def drawn(parts: Hashable | list[Hashable]) -> SafeString:
    """One part, or a list of them."""
    return markup_of(parts if isinstance(parts, list) else [parts])
