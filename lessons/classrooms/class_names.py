"""A teacher gives no two of their own classes one name.

Different teachers may: a site can serve several schools. So a colleague's class can still come
with a name that is in use, and then the class code tells the two apart.
"""

from collections import Counter

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from lessons.accounts.models import Teacher
from lessons.classrooms import names
from lessons.classrooms.models import Classroom

_LOOK_ALIKES = str.maketrans("ABCEHIKMOPTX", "АВСЕНІКМОРТХ")


def classes_named(teacher: Teacher, name: str) -> list[Classroom]:
    """It locks the teacher, so that of two forms with one name the second sees the first."""
    Teacher.objects.select_for_update(no_key=True).filter(pk=teacher.pk).exists()
    return [each for each in teacher.classrooms.order_by("pk") if _key(each.name) == _key(name)]


def check_new_name(teacher: Teacher, classroom: Classroom, name: str) -> None:
    """A class that shares its name already may keep it."""
    if _key(name) != _key(classroom.name) and classes_named(teacher, name):
        raise name_in_use()


def name_in_use() -> ValidationError:
    text = _(
        "You already have a class of this name. Add the year or the school to this one, "
        "or first rename the other or carry it into the next year."
    )
    return ValidationError({"name": text})


def labels_for(teacher: Teacher) -> dict[Classroom, str]:
    """The teacher's classes in order, each with a name that none of the others has."""
    classes = sorted(teacher.classrooms.all(), key=lambda c: (names.sort_key(c.name), c.pk))
    uses = Counter(_key(each.name) for each in classes)
    return {each: _with_code(each) if uses[_key(each.name)] > 1 else each.name for each in classes}


def _with_code(classroom: Classroom) -> str:
    return _("%(name)s (code %(code)s)") % {"name": classroom.name, "code": classroom.spaced_code}


def _key(name: str) -> str:
    """2-А, 2а and 2 «A» with a Latin A are one name."""
    return (
        "".join(filter(str.isalnum, names.same_key(name.upper().translate(_LOOK_ALIKES)))) or name
    )
