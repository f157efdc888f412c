"""What a head does to the school's teachers and their classes. Each deed goes on the record."""

from collections.abc import Collection, Mapping

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.accounts.models import Role, School, Teacher
from lessons.classrooms import colleagues, erasure
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom, Invitation
from lessons.schools import record
from lessons.schools.classes import by_name
from lessons.schools.models import Deed, Entry


def take_charge(head: Teacher) -> School:
    """Begin a deed. Of two heads who remove each other at once, the second is one no longer."""
    school = colleagues.school_of(head)
    colleagues.lock_schools(school)
    if not school.teachers.filter(pk=head.pk, role=Role.HEAD).exists():
        raise PermissionDenied
    return school


def rename(school: School, name: str) -> None:
    School.objects.filter(pk=school.pk).update(name=name)


def places_in(classroom: Classroom) -> list[tuple[int, int]]:
    """Who teaches it. A teacher who comes back has a new place, so no state comes twice."""
    places = Classroom.teachers.through.objects.filter(classroom=classroom)
    return list(places.order_by("pk").values_list("pk", "teacher"))


@transaction.atomic
def hand_on(
    head: Teacher,
    classroom: Classroom,
    to: Teacher,
    staying: Collection[Teacher],
    seen: list[tuple[int, int]],
) -> bool:
    """False if the class's places are no longer as ``seen``, or the colleague has gone."""
    school = take_charge(head)
    lock(classroom)
    if places_in(classroom) != seen or not school.teachers.contains(to):
        return False
    if set(classroom.teachers.all()) == {to, *staying}:
        raise ValidationError({"to": _("This colleague teaches the class already.")})
    _hand_on(head, classroom, to, staying)
    return True


def check_removable(head: Teacher, teacher: Teacher) -> None:
    if teacher == head:
        raise ValidationError(_("You cannot remove yourself. Another head can."))
    if teacher.is_first:
        raise ValidationError(
            _(
                "This teacher set the site up and looks after its backups, "
                "so no head can remove them."
            )
        )


@transaction.atomic
def remove(head: Teacher, teacher: Teacher, heirs: Mapping[Classroom, Teacher]) -> bool:
    """Delete the account, and with it its sessions and links.

    False unless ``heirs`` gives a colleague for just those classes that have no other teacher.
    """
    school = take_charge(head)
    check_removable(head, teacher)
    # Opening a class takes the same lock, so no class can come that has no heir.
    if not school.teachers.select_for_update().filter(pk=teacher.pk, is_first=False).exists():
        return False
    classes = list(teacher.classrooms.order_by("pk"))
    for classroom in classes:
        lock(classroom)
    others = set(school.teachers.exclude(pk=teacher.pk))
    if set(heirs) != set(colleagues.taught_alone_by(teacher)) or not others.issuperset(
        heirs.values()
    ):
        return False
    record.write(Deed.REMOVED, head, teacher, record.co_teachers_of(teacher))
    for classroom, heir in heirs.items():
        _hand_on(head, classroom, heir, staying=())
    # The teacher could read these links, and come back by one.
    Invitation.objects.filter(classroom__in=classes).delete()
    erasure.erase_colleague(teacher)
    return True


@transaction.atomic
def make_head(head: Teacher, teacher: Teacher) -> bool:
    """False if they are one already."""
    staff = take_charge(head).teachers
    if not staff.filter(pk=teacher.pk, role=Role.TEACHER).update(role=Role.HEAD):
        return False
    record.write(Deed.MADE_HEAD, head, teacher, staff.all())
    return True


def check_may_step_down(head: Teacher) -> None:
    if not colleagues.other_heads(head).exists():
        raise ValidationError(_("A school needs a head. First make a colleague one."))


@transaction.atomic
def step_down(head: Teacher) -> bool:
    staff = take_charge(head).teachers
    check_may_step_down(head)
    staff.filter(pk=head.pk).update(role=Role.TEACHER)
    record.write(Deed.STEPPED_DOWN, head, head, staff.all())
    Entry.objects.filter(head=head).update(token="")
    return True


def _hand_on(
    head: Teacher, classroom: Classroom, to: Teacher, staying: Collection[Teacher]
) -> None:
    before = by_name(classroom.teachers.all())
    former = [each for each in before if each != to and each not in staying]
    classroom.teachers.set({to, *staying})
    # A former teacher could come back by one.
    classroom.invitations.all().delete()
    names = [record.signature(each) for each in former]
    record.write(Deed.HANDED_ON, head, to, before, classroom=classroom, former_names=names)
