"""What a backup holds, beside what it would replace."""

from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.db import DEFAULT_DB_ALIAS, DatabaseError
from django.db.models import Max
from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from divozviri_site.backups import saving
from divozviri_site.backups.restoring import CheckedBackup
from lessons.accounts.models import Teacher
from lessons.answers.models import Answer
from lessons.classrooms import names
from lessons.classrooms.models import Classroom, Pupil

NOTHING = "—"


@dataclass(frozen=True)
class Contents:
    classes: list[str]
    pupils: int
    answers: int
    last_answer: datetime | None
    teachers: int
    first_login: str | None
    time_zone: str | None

    @classmethod
    def of(cls, alias: str) -> "Contents":
        answers, teachers = Answer.objects.using(alias), Teacher.objects.using(alias)
        classes = Classroom.objects.using(alias).values_list("name", flat=True)
        return cls(
            classes=sorted(classes, key=names.sort_key),
            pupils=Pupil.objects.using(alias).count(),
            answers=answers.first_tries().count(),
            last_answer=answers.aggregate(last=Max("answered_at"))["last"],
            teachers=teachers.count(),
            first_login=teachers.filter(is_first=True).values_list("username", flat=True).first(),
            time_zone=school_time_zone(alias),
        )


EMPTY = Contents([], 0, 0, None, 0, None, None)


@dataclass(frozen=True)
class Comparison:
    """The page and the command both show this."""

    made: datetime | None
    then: Contents
    # None if the present data cannot be read, which is one of the reasons to restore.
    now: Contents | None
    later_answers: int = 0

    @property
    def headline(self) -> str:
        if not self.made:
            return _("This backup does not say when it was made.")
        return _("This backup was made on %(moment)s.") % {"moment": self._told(self.made)}

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        """What is counted, in the backup, and here now."""
        labels = [_("Classes"), _("Pupils"), _("Answers"), _("Last answer"), _("Teachers")]
        now = self._column(self.now) if self.now else ["?"] * len(labels)
        return list(zip(labels, self._column(self.then), now, strict=True))

    @property
    def rows_at_home(self) -> list[tuple[str, str, str]]:
        _classes, children, answers, last_answer, _teachers = self.rows
        return [(_("Children"), *children[1:]), answers, last_answer]

    @property
    def warning(self) -> str:
        if not self.now:
            return _("What is here now cannot be read. It is set aside in the folder backups.")
        if not self.later_answers:
            return ""
        return ngettext(
            "%(count)d answer was given after this backup was made. Restoring removes it.",
            "%(count)d answers were given after this backup was made. Restoring removes them.",
            self.later_answers,
        ) % {"count": self.later_answers}

    def as_text(self) -> str:
        row = _("%(what)s: %(then)s in the backup; %(now)s here now")
        rows = [row % {"what": what, "then": then, "now": now} for what, then, now in self.rows]
        return "\n  ".join([self.headline, *rows]) + f"\n{self.warning}".rstrip()

    def _column(self, contents: Contents) -> list[str]:
        return [
            ", ".join(contents.classes) or NOTHING,
            str(contents.pupils),
            str(contents.answers),
            self._told(contents.last_answer) if contents.last_answer else NOTHING,
            str(contents.teachers),
        ]

    def _told(self, moment: datetime) -> str:
        return told(moment, self.then.time_zone or (self.now or EMPTY).time_zone)


def compare(backup: CheckedBackup) -> Comparison:
    made, then = backup.manifest.made_at, Contents.of(backup.database.alias)
    try:
        if not saving.has_data():
            return Comparison(made, then, EMPTY)
        later = Answer.objects.first_tries().filter(answered_at__gt=made).count() if made else 0
        return Comparison(made, then, Contents.of(DEFAULT_DB_ALIAS), later)
    except DatabaseError:
        return Comparison(made, then, None)


def school_time_zone(alias: str = DEFAULT_DB_ALIAS) -> str | None:
    """The server keeps UTC, so the newest class tells what the teacher's clock shows."""
    return Classroom.objects.using(alias).values_list("time_zone", flat=True).last()


def told(moment: datetime, time_zone: str | None) -> str:
    try:
        return dateformat.format(moment.astimezone(ZoneInfo(time_zone or "")), "j E Y, H:i")
    except (ZoneInfoNotFoundError, ValueError):
        return dateformat.format(moment.astimezone(UTC), "j E Y, H:i e")
