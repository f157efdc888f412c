from django.apps import AppConfig


class SchoolsConfig(AppConfig):
    name = "lessons.schools"

    def ready(self) -> None:
        from lessons.accounts.teachers import erasing_account
        from lessons.answers.from_paper import taken_back
        from lessons.classrooms.erasure import erasing
        from lessons.schools import record, repeats, tallies

        erasing.connect(repeats.forget)
        erasing_account.connect(record.strike_out)
        taken_back.connect(tallies.recount)
