from datetime import timedelta

from django import template
from django.utils.translation import gettext as _

from lessons.accounts.models import Teacher
from lessons.classrooms.colleagues import has_colleagues, other_heads, school_of
from lessons.classrooms.models import Classroom
from lessons.common import clock
from lessons.schools import passwords, record
from lessons.schools.classes import by_name, zone_of

# It outlasts a summer. Nobody can dismiss it, or a head who had got in by a reset could.
NEWS_FOR = timedelta(days=100)
MOST_NEWS = 3

register = template.Library()

register.filter(passwords.expiry_of)


@register.filter
def or_erased(name: str) -> str:
    return name or _("[an erased account]")


@register.inclusion_tag("schools/parts/news.html")
def school_news(teacher: Teacher) -> dict[str, object]:
    """For "My classes": who the head is, and what a head has lately done that touches them."""
    news = record.concerning(teacher).exclude(head=teacher).filter(at__range=clock.last(NEWS_FOR))
    return {
        "teacher": teacher,
        "has_colleagues": has_colleagues(teacher),
        "heads": by_name(other_heads(teacher)),
        "entries": news[:MOST_NEWS],
        "more": max(news.count() - MOST_NEWS, 0),
        "zone": zone_of(school_of(teacher)),
    }


@register.inclusion_tag("schools/parts/class_record.html")
def class_record(classroom: Classroom) -> dict[str, object]:
    """A teacher who is alone in their school is its head, and needs no telling what a head sees."""
    staff = Teacher.objects.filter(school__teachers__classrooms=classroom).distinct()
    return {
        "has_colleagues": staff.count() > 1,
        "entries": record.about(classroom),
        "zone": classroom.time_zone,
    }
