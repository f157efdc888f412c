from django import template
from django.conf import settings
from django.template import Context

from lessons.classrooms.models import Pupil
from lessons.homework.models import ChildLink

register = template.Library()


@register.inclusion_tag("homework/box.html", takes_context=True)
def homework_link(context: Context, pupil: Pupil) -> dict[str, object]:
    """A child's link and all that can be done with it. Its forms lead back to this page."""
    link = ChildLink.objects.filter(pupil=pupil).first() if settings.PUBLIC_URL else None
    return {
        "pupil": pupil,
        "link": link,
        "public_url": settings.PUBLIC_URL,
        "next": context["request"].path,
    }
