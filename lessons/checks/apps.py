from django.apps import AppConfig


class ChecksConfig(AppConfig):
    name = "lessons.checks"

    def ready(self) -> None:
        from lessons.checks.setting import close_all, drop_copies
        from lessons.classrooms.classes import carried_over
        from lessons.classrooms.erasure import erasing

        carried_over.connect(close_all)
        erasing.connect(drop_copies)
