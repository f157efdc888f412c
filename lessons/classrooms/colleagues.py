"""Co-teachers, and the links that invite them."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.accounts.models import Role, Teacher
from lessons.accounts.teachers import register
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom, Invitation


def add_teacher(classroom: Classroom, username: str) -> None:
    teacher = Teacher.objects.filter(username=username).first()
    if teacher is None:
        raise ValidationError({"username": _("Nobody has this login. Invite them by a link.")})
    if classroom.teachers.contains(teacher):
        raise ValidationError({"username": _("This colleague teaches the class already.")})
    classroom.teachers.add(teacher)


@transaction.atomic
def remove_teacher(classroom: Classroom, teacher: Teacher) -> bool:
    """Remove a teacher, and the class's invitations, by which they could come back.

    False if they were gone already.
    """
    lock(classroom)
    if not classroom.teachers.contains(teacher):
        return False
    if not classroom.teachers.exclude(pk=teacher.pk).exists():
        raise ValidationError(_("A class needs at least one teacher."))
    classroom.teachers.remove(teacher)
    classroom.invitations.all().delete()
    return True


@transaction.atomic
def invite(inviter: Teacher, classroom: Classroom | None = None) -> Invitation:
    Invitation.objects.exclude(pk__in=Invitation.objects.alive()).delete()
    return Invitation.objects.create(inviter=inviter, classroom=classroom)


def withdraw(invitation: Invitation) -> bool:
    """False if it has been used or withdrawn already."""
    deleted, _kinds = Invitation.objects.filter(pk=invitation.pk).delete()
    return bool(deleted)


@transaction.atomic
def accept(invitation: Invitation, teacher: Teacher) -> None:
    deleted, _kinds = Invitation.objects.alive().filter(pk=invitation.pk).delete()
    if not deleted:
        raise ValidationError(_("This link has been used already."))
    if invitation.classroom:
        invitation.classroom.teachers.add(teacher)


@transaction.atomic
def accept_as_newcomer(invitation: Invitation, name: str, username: str, password: str) -> Teacher:
    teacher = register(
        name, username, password, role=Role.TEACHER, school=invitation.inviter.school
    )
    accept(invitation, teacher)
    return teacher
