from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from lessons.classrooms.models.classrooms import Classroom
from lessons.classrooms.models.pupils import draw_token
from lessons.common import clock

LIFETIME = timedelta(days=7)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def alive(self) -> Self:
        return self.filter(created_at__range=clock.last(LIFETIME))


class Invitation(models.Model):
    """A link by which one colleague makes an account, and joins the class if it names one."""

    token = models.CharField(max_length=32, unique=True, default=draw_token)
    inviter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations"
    )
    classroom = models.ForeignKey(Classroom, models.CASCADE, null=True, related_name="invitations")
    created_at = models.DateTimeField(default=timezone.now)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"invitation from teacher {self.inviter_id}"

    @property
    def expires_at(self) -> datetime:
        return self.created_at + LIFETIME
