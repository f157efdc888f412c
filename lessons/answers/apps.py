from django.apps import AppConfig


class AnswersConfig(AppConfig):
    name = "lessons.answers"

    def ready(self) -> None:
        from lessons.answers.log import erase_answers
        from lessons.classrooms.erasure import erasing

        erasing.connect(erase_answers)
