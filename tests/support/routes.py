"""Every address of the site, and who may use it. A new one must be listed here."""

import re

from django.urls import URLResolver, get_resolver, reverse

from lessons.classrooms.models import Assignment, Group, Invitation, ParentLink
from lessons.journey.models import Sitting
from tests.support.cast import call
from tests.support.playing import horde

ROLES = ("visitor", "pupil", "classmate", "stranger", "teacher", "other_teacher")
PUPILS, TEACHERS = {"pupil", "classmate", "stranger"}, {"teacher", "other_teacher"}

_OPEN_TO = [
    (
        set(ROLES),
        """health set_language privacy signin:front signin:start signin:done play:new
        accounts:sign_in accounts:sign_out paper:rules paper:rule_sheets paper:deck paper:deck_file
        paper:referee paper:hand_over paper:seats paper:turn paper:done paper:pictures
        reports:parent reports:parent_own_pdf classrooms:join""",
    ),
    # Devices that know the class's code.
    ({"pupil", "classmate"}, "signin:pictures play:join"),
    (PUPILS, "journey:home journey:map journey:book journey:begin play:together play:invitation"),
    ({"pupil"}, "play:seat play:poll play:names play:pictures journey:sitting"),
    (TEACHERS, "accounts:password classrooms:list classrooms:invite"),
    (
        {"teacher"},
        """laptop laptop_network laptop_backup laptop_restore play:teacher_tables
        journey:try_assignment paper:login_cards
        classrooms:pupils classrooms:add_pupils classrooms:groups classrooms:new_group
        classrooms:assignments classrooms:assign classrooms:assign_quickly classrooms:code
        classrooms:new_code classrooms:settings classrooms:next_year classrooms:erase_class
        classrooms:teachers classrooms:invite_to_class classrooms:remove_teacher classrooms:pupil
        classrooms:reset_pictures classrooms:unlock classrooms:archive classrooms:parent_link
        classrooms:erase_pupil classrooms:group classrooms:disband classrooms:assignment
        classrooms:end_assignment classrooms:withdraw classrooms:parent_links
        reports:overview reports:league reports:fact reports:assignments reports:worksheet
        reports:worksheet_pdf reports:export reports:live reports:parents reports:parents_pdf
        reports:pupil reports:pupil_fact reports:replay reports:parent_preview reports:parent_pdf
        reports:pupil_data""",
    ),
    # There is a teacher already, and this is no demo.
    (set(), "accounts:setup demo:teacher demo:pupil demo:parent"),
]
OPEN_TO = {name: roles for roles, names in _OPEN_TO for name in names.split()}


def parameters_by_route(resolver=None, prefix="", inherited=()):
    found = {}
    for each in (resolver or get_resolver()).url_patterns:
        parameters = (*inherited, *re.compile(each.pattern.regex).groupindex)
        if isinstance(each, URLResolver):
            inner = f"{prefix}{each.namespace}:" if each.namespace else prefix
            found |= parameters_by_route(each, inner, parameters)
        else:
            found[f"{prefix}{each.name}"] = parameters
    return found


def addresses(pupil, teacher, colleague):
    """By route, with something of the pupil's or the teacher's behind each."""
    classroom = pupil.classroom
    classroom.teachers.add(colleague)
    call(pupil, "sum", "H3 T4", 8, 7)
    hands = "H6 H6 T3 T3  H1 H1 T1 T1"
    own, live = (horde([pupil, "steady"], hands, kind=kind) for kind in ("one_device", "live"))
    invitation = Invitation.objects.create(inviter=teacher, classroom=classroom)
    values = {
        "classroom_id": classroom.pk,
        "pupil_id": pupil.pk,
        "teacher_id": colleague.pk,
        "group_id": Group.objects.create(classroom=classroom, name="Сонечка").pk,
        "assignment_id": Assignment.objects.create(classroom=classroom, league="sum").pk,
        "invitation_id": invitation.pk,
        "sitting_id": Sitting.objects.create(pupil=pupil, kind="practice", league="sum").pk,
        "token": ParentLink.objects.create(pupil=pupil).token,
        "table_id": own.pk,
        "number": 0,
        "league": "sum",
        "head": 3,
        "tail": 4,
        "table": "answers",
        "extension": "csv",
        "key": "nobody",
    }
    special = {"classrooms:join": {"token": invitation.token}, "play:join": {"table_id": live.pk}}
    return {
        name: reverse(name, kwargs={each: values[each] for each in needed} | special.get(name, {}))
        for name, needed in parameters_by_route().items()
    }
