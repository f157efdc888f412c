from django.apps import AppConfig


class SchoolsConfig(AppConfig):
    name = "lessons.schools"

    def ready(self) -> None:
        from lessons.classrooms.erasure import erasing
        from lessons.schools.repeats import forget

        erasing.connect(forget)
