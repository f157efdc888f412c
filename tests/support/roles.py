"""Everyone who can come to the site: two schools and two families on one server."""

from django.test import Client
from django.utils.functional import cached_property

from lessons.accounts.models import Role, School
from lessons.families.family import Child
from tests.support.cast import client_of, make_classroom, make_teacher
from tests.support.families import childs_device, make_family
from tests.support.heads import client_for
from tests.support.phones import phone_of

THE_SCHOOL = (
    *("pupil", "pupil_at_home", "classmate", "stranger"),
    *("teacher", "other_teacher", "head"),
)
THE_FAMILY = ("parent", "child")
SECOND_SCHOOL, SECOND_FAMILY = ("second_head", "second_pupil"), ("second_parent", "second_child")
ROLES = ("visitor", *THE_SCHOOL, *THE_FAMILY, *SECOND_SCHOOL, *SECOND_FAMILY)


class Cast:
    """The pupil and their teacher, and each other role, made when it is first asked for."""

    def __init__(self, pupil, teacher):
        self.pupil = self.pupil_at_home = pupil
        self.teacher = teacher

    def device_of(self, role):
        if role == "visitor":
            return Client()
        person = getattr(self, role)
        if role == "pupil_at_home":
            return phone_of(person)
        if role.endswith("child"):
            return childs_device(person)
        return client_for(person) if hasattr(person, "role") else client_of(person)

    @cached_property
    def classmate(self):
        return self.pupil.classroom.pupils.create(given_name="Іван", family_name="Яблуко")

    @cached_property
    def other_teacher(self):
        return make_teacher("neighbour")

    @cached_property
    def stranger(self):
        return make_classroom(self.other_teacher, "3-Б").pupils.create(given_name="Євдокія")

    @cached_property
    def head(self):
        return make_teacher("principal", role=Role.HEAD)

    @cached_property
    def child(self):
        return make_family("first-mum", [Child("Соломія", 7)]).pupils.get()

    @cached_property
    def parent(self):
        return self.child.classroom.teachers.get()

    @cached_property
    def second_head(self):
        """Who teaches a class too."""
        head = make_teacher("rector", role=Role.HEAD, school=School.objects.create(name="Ліцей"))
        make_classroom(head, "4-Я").pupils.create(given_name="Тимофій")
        return head

    @cached_property
    def second_pupil(self):
        return self.second_head.classrooms.get().pupils.get()

    @cached_property
    def second_child(self):
        return make_family("second-dad", [Child("Устим", 9)]).pupils.get()

    @cached_property
    def second_parent(self):
        return self.second_child.classroom.teachers.get()
