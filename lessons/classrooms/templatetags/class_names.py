from django import template

from lessons.accounts.models import Teacher
from lessons.classrooms.class_names import labels_for
from lessons.classrooms.models import Classroom

register = template.Library()


@register.filter
def labelled_classes(teacher: Teacher) -> list[tuple[Classroom, str]]:
    return list(labels_for(teacher).items())


@register.filter
def label_for(classroom: Classroom, teacher: Teacher) -> str:
    return labels_for(teacher).get(classroom, classroom.name)
