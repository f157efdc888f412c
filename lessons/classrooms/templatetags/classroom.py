from urllib.parse import urljoin

from django import template
from django.template import Context

from lessons.classrooms.desk import Desk, desk_at
from lessons.classrooms.signin.lock_outs import locked_out_in

register = template.Library()


@register.simple_tag(takes_context=True)
def full_address(context: Context, path: str) -> str:
    """The address that other devices can open, or failing that, this computer's own."""
    return urljoin(str(context["class_address"]) or context["request"].build_absolute_uri(), path)


@register.simple_tag(takes_context=True)
def class_desk(context: Context) -> Desk:
    return desk_at(context["classroom"], context["request"].path, context.get("tab"))


@register.inclusion_tag("classrooms/parts/unlock_everyone.html", takes_context=True)
def unlock_everyone(context: Context) -> dict[str, object]:
    """The button for the page's ``classroom``, while any of its pupils is locked out."""
    classroom, request = context["classroom"], context["request"]
    return {"classroom": classroom, "request": request, "locked_out": locked_out_in(classroom)}
