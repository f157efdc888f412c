"""Who works with whom: a school's teachers, co-teachers, and the links that invite them."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from lessons.accounts.models import Role, School, Teacher
from lessons.accounts.teachers import admit, newcomer
from lessons.classrooms.classes import lock
from lessons.classrooms.models import Classroom, Invitation

# In a school that came by sign-up. Its invitations would otherwise get round the limits on letters.
MOST_WITH_NO_ADDRESS = 50


def school_of(teacher: Teacher) -> School:
    if teacher.school is None:
        raise ValidationError(
            _("This is a family’s account. It belongs to no school, and has no colleagues.")
        )
    return teacher.school


def lock_schools(*schools: School) -> None:
    """Make other changes to who is in these schools wait until the present transaction ends."""
    chosen = School.objects.filter(pk__in=[each.pk for each in schools])
    list(chosen.order_by("pk").select_for_update(no_key=True))


def heads_of(school: School) -> QuerySet[Teacher]:
    return school.teachers.filter(role=Role.HEAD)


def other_heads(teacher: Teacher) -> QuerySet[Teacher]:
    return heads_of(school_of(teacher)).exclude(pk=teacher.pk)


def has_colleagues(teacher: Teacher) -> bool:
    return school_of(teacher).teachers.exclude(pk=teacher.pk).exists()


def taught_alone_by(teacher: Teacher) -> list[Classroom]:
    shared = Classroom.objects.filter(teachers__in=Teacher.objects.exclude(pk=teacher.pk))
    return list(teacher.classrooms.exclude(pk__in=shared).order_by("pk"))


@transaction.atomic
def add_teacher(classroom: Classroom, username: str) -> None:
    """A login of another school, or of a family, is answered as one that nobody has."""
    lock(classroom)
    schools = School.objects.filter(teachers__classrooms=classroom)
    teacher = Teacher.objects.filter(username=username, school__in=schools).first()
    if teacher is None:
        unknown = _("Nobody has this login in your school. Invite them by a link.")
        raise ValidationError({"username": unknown})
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
    school_of(inviter)
    Invitation.objects.exclude(pk__in=Invitation.objects.alive()).delete()
    return Invitation.objects.create(inviter=inviter, classroom=classroom)


def withdraw(invitation: Invitation) -> bool:
    """False if it has been used or withdrawn already."""
    deleted, _kinds = Invitation.objects.filter(pk=invitation.pk).delete()
    return bool(deleted)


def check_may_accept(invitation: Invitation, teacher: Teacher) -> None:
    """For a teacher who has an account already."""
    if teacher.is_parent:
        raise ValidationError(
            _(
                "This invitation is for a teacher, and you are signed in to a family’s account. "
                "To make a teacher’s account, sign out and open the link again."
            )
        )
    if teacher.school_id != invitation.inviter.school_id:
        if has_colleagues(teacher):
            raise ValidationError(
                _(
                    "This invitation is from another school, and your account cannot leave the "
                    "colleagues in yours. "
                    "To make a second account, sign out and open the link again."
                )
            )
    elif not invitation.classroom or invitation.classroom.teachers.contains(teacher):
        raise ValidationError(
            _(
                "You are signed in already. "
                "If this link is for a colleague at this device, sign out first."
            )
        )


@transaction.atomic
def accept(invitation: Invitation, teacher: Teacher) -> None:
    """A teacher who is alone in another school moves to this one, and their classes with them."""
    school = school_of(invitation.inviter)
    lock_schools(*filter(None, [school, teacher.school]))
    teacher.refresh_from_db()
    check_may_accept(invitation, teacher)
    _use(invitation, teacher)
    if (former := school_of(teacher)) != school:
        teacher.invitations.all().delete()
        teacher.school, teacher.role = school, Role.TEACHER
        teacher.save(update_fields=["school", "role"])
        former.delete()


def accept_as_newcomer(invitation: Invitation, name: str, username: str, password: str) -> Teacher:
    school = school_of(invitation.inviter)
    teacher = newcomer(name, username, password, role=Role.TEACHER, school=school)
    with transaction.atomic():
        lock_schools(school)
        _check_room(school)
        _use(invitation, admit(teacher))
    return teacher


def _check_room(school: School) -> None:
    if not settings.SIGN_UP or school.teachers.filter(is_first=True).exists():
        return
    if school.teachers.filter(email="").count() >= MOST_WITH_NO_ADDRESS:
        raise ValidationError(
            _(
                "This school has as many accounts with no email address as the site allows "
                "(%(limit)d). Ask a colleague to add theirs under “My account”, and then try again."
            )
            % {"limit": MOST_WITH_NO_ADDRESS}
        )


def _use(invitation: Invitation, teacher: Teacher) -> None:
    deleted, _kinds = Invitation.objects.alive().filter(pk=invitation.pk).delete()
    if not deleted:
        raise ValidationError(_("This link has been used already."))
    if invitation.classroom:
        invitation.classroom.teachers.add(teacher)
