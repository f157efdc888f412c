from lessons.classrooms.models.assignments import Assignment
from lessons.classrooms.models.classrooms import Classroom, WrongCode
from lessons.classrooms.models.erasures import Erasure
from lessons.classrooms.models.former_names import FormerName
from lessons.classrooms.models.invitations import Invitation
from lessons.classrooms.models.pupils import Group, ParentLink, Pupil

__all__ = [
    "Assignment",
    "Classroom",
    "Erasure",
    "FormerName",
    "Group",
    "Invitation",
    "ParentLink",
    "Pupil",
    "WrongCode",
]
