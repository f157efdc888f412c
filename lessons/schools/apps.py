from django.apps import AppConfig


class SchoolsConfig(AppConfig):
    name = "lessons.schools"

    def ready(self) -> None:
        from lessons.accounts.teachers import erasing_account
        from lessons.answers.from_paper import log_changed
        from lessons.classrooms.erasure import erasing
        from lessons.schools import record, repeats, tallies

        erasing.connect(repeats.forget)
        erasing_account.connect(record.strike_out)
        log_changed.connect(tallies.recount)
