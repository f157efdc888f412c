from django.apps import AppConfig


class HomeworkConfig(AppConfig):
    name = "lessons.homework"

    def ready(self) -> None:
        from lessons.classrooms.classes import archived
        from lessons.classrooms.erasure import erasing
        from lessons.homework.links import revoke_all

        archived.connect(revoke_all)
        erasing.connect(revoke_all)
