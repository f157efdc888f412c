from django.apps import AppConfig


class JourneyConfig(AppConfig):
    name = "lessons.journey"

    def ready(self) -> None:
        from lessons.journey.sittings import end_sitting_at
        from lessons.play.match import game_over

        game_over.connect(end_sitting_at)
