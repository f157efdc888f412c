from django.apps import AppConfig


class AnswersConfig(AppConfig):
    name = "lessons.answers"

    def ready(self) -> None:
        from lessons.answers.mastery import rebuild_mastery
        from lessons.classrooms.pupils import timing_changed

        timing_changed.connect(rebuild_mastery)
