from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.translation import gettext as _

from lessons.accounts.models import Teacher
from lessons.accounts.teachers import reset_password


class Command(BaseCommand):
    help = "Give a teacher a new password, and print it. With no login, list the logins."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("login", nargs="?", default="", metavar="LOGIN")

    def handle(self, *args: Any, login: str, **options: Any) -> None:
        has_table = Teacher._meta.db_table in connection.introspection.table_names()
        teachers = Teacher.objects.in_bulk(field_name="username") if has_table else {}
        if not teachers:
            raise CommandError(_("There is no teacher here yet. Check --data-dir."))
        teacher = teachers.get(Teacher.normalize_username(login))
        if teacher is None:
            logins = ", ".join(sorted(teachers))
            raise CommandError(_("Name one of these logins: %(logins)s") % {"logins": logins})
        password = reset_password(teacher)
        self.stdout.write(_("Sign in with this password, and then change it:"))
        self.stdout.write(password)
