from django.apps import AppConfig


class HomeworkConfig(AppConfig):
    name = "lessons.homework"

    def ready(self) -> None:
        from lessons.classrooms.classes import shut_out
        from lessons.classrooms.erasure import erasing
        from lessons.homework.links import revoke_all

        shut_out.connect(revoke_all)
        erasing.connect(revoke_all)
