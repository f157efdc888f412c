from django.apps import AppConfig


class AnswersConfig(AppConfig):
    name = "lessons.answers"

    def ready(self) -> None:
        from lessons.answers.log import erase_answers
        from lessons.answers.mastery import rebuild_mastery
        from lessons.classrooms.erasure import erasing
        from lessons.classrooms.pupils import timing_changed

        erasing.connect(erase_answers)
        timing_changed.connect(rebuild_mastery)
