from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "lessons.play"

    def ready(self) -> None:
        from lessons.classrooms.erasure import erasing
        from lessons.play.erasure import remove_questions

        erasing.connect(remove_questions)
