from django.conf import settings
from django.db import models
from django.utils import timezone


class Erasure(models.Model):
    """An erasing that has begun, so that it is taken up again after a power cut."""

    # A class that is nameless and closed to all. A pupil who is erased alone is moved to one.
    # It is no foreign key, since this row outlasts the class.
    classroom_number = models.PositiveBigIntegerField(unique=True)
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="erasures"
    )
    time_zone = models.CharField(max_length=64)
    began_at = models.DateTimeField(default=timezone.now)
    # When the database's files were clean too.
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"erasure {self.pk}"
