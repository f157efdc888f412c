from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "lessons.play"

    def ready(self) -> None:
        from lessons.classrooms.erasure import erasing, finding_leftovers
        from lessons.play import expiry

        erasing.connect(expiry.take_games_along)
        finding_leftovers.connect(expiry.add_games_of_the_erased)
