"""Making a family, and what a parent changes in it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.accounts.models import Role, Teacher
from lessons.accounts.teachers import admit, newcomer
from lessons.classrooms import classes, names, pupils
from lessons.classrooms.enrolment import add_pupils, roll_mark
from lessons.classrooms.models import Classroom, Pupil
from lessons.classrooms.rosters import Name
from lessons.tables.class_tables import end_tables

MOST_CHILDREN = 20


class Child(NamedTuple):
    name: str
    age: int


def set_up(account: tuple[str, str, str], children: Sequence[Child], time_zone: str) -> Classroom:
    """The server's first account, with its family."""
    parent = newcomer(*account, role=Role.PARENT, is_first=True)
    with transaction.atomic():
        return add_children(admit(parent), children, time_zone)


@transaction.atomic
def add_children(parent: Teacher, children: Sequence[Child], time_zone: str) -> Classroom:
    """The first ones make the family, in this time zone."""
    # A second tap waits here, and then finds the first one's family.
    Teacher.objects.select_for_update(no_key=True).get(pk=parent.pk)
    family = parent.classrooms.first() or _open_family(parent, time_zone)
    classes.lock(family)
    present = list(family.pupils.all())
    if len(present) + len(children) > MOST_CHILDREN:
        limit = {"limit": MOST_CHILDREN}
        raise ValidationError(_("A family can have at most %(limit)d children here.") % limit)
    _refuse_namesakes((child.name for child in children), present)
    listed = [Name("", child.name) for child in children]
    for pupil, child in zip(
        add_pupils(family, listed, seen=roll_mark(present)), children, strict=True
    ):
        pupils.change_pupil(
            pupil, stated_age=child.age, age_stated_on=family.today(), needs_pictures=False
        )
    return family


@transaction.atomic
def change_child(child: Pupil, given_name: str, age: int, **settings: Any) -> None:
    """An age that is left as it was goes on growing from the day when it was stated."""
    family = child.classroom
    classes.lock(family)
    if given_name != child.given_name:
        _refuse_namesakes([given_name], family.pupils.exclude(pk=child.pk))
        pupils.rename(child, "", given_name)
    if age != child.age:
        settings |= {"stated_age": age, "age_stated_on": family.today()}
    pupils.change_support(child, **settings)


@transaction.atomic
def forget_devices(family: Classroom) -> bool:
    """False if that has been done since ``family`` was read."""
    if not classes.change_code(family):
        return False
    end_tables(family)
    classes.shut_out.send(Pupil, pupil_ids=family.pupils.values_list("pk", flat=True))
    family.refresh_from_db()
    return True


def _open_family(parent: Teacher, time_zone: str) -> Classroom:
    return parent.classrooms.create(
        name=_("Family"),
        code=classes.free_code(is_family=True),
        is_family=True,
        time_zone=time_zone,
        tables_to_twelve=classes.usual_tables_go_to_twelve(),
    )


def _refuse_namesakes(new: Iterable[str], present: Iterable[Pupil]) -> None:
    taken = {names.same_key(pupil.given_name) for pupil in present}
    for name in new:
        if names.same_key(name) in taken:
            refusal = _("The family has a child called %(name)s already. Give each their own name.")
            raise ValidationError(refusal % {"name": name})
        taken.add(names.same_key(name))
