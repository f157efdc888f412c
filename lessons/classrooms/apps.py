from django.apps import AppConfig


class ClassroomsConfig(AppConfig):
    name = "lessons.classrooms"

    def ready(self) -> None:
        from lessons.accounts.teachers import taking_the_device
        from lessons.classrooms.signin.sessions import make_way

        taking_the_device.connect(make_way)
