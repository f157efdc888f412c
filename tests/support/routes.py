"""Every address of the site, who may use it and what it answers. A new one must be listed here."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils.timezone import now

from games.leagues import League
from lessons.accounts.models import Role
from lessons.checks.marking import enter_misses, stamp
from lessons.checks.setting import repeat, set_check
from lessons.classrooms.models import Assignment, Group, Invitation, ParentLink
from lessons.curriculum.check_terms import Terms
from lessons.reports.worksheets.choosing import common_sheet
from lessons.reports.worksheets.handing_out import hand_out
from lessons.schools import passwords
from tests.support.cast import call, make_sitting, make_teacher
from tests.support.phones import link_of
from tests.support.playing import horde
from tests.support.roles import ROLES

ANYONE, NOBODY = frozenset(ROLES), frozenset()
THE_PUPIL, THE_TEACHER, THE_HEAD, THE_PARENT = (
    frozenset({role}) for role in ("pupil", "teacher", "head", "parent")
)
THE_CLASS = THE_PUPIL | {"classmate"}  # Devices that know the class's code.
# Those who have company: a pupil who came by a link plays alone.
IN_COMPANY = THE_CLASS | {"stranger", "second_pupil", "child", "second_child"}
PUPILS = IN_COMPANY | {"pupil_at_home"}
HEADS, PARENTS = THE_HEAD | {"second_head"}, THE_PARENT | {"second_parent"}
TEACHERS = THE_TEACHER | HEADS | {"other_teacher"}
ADULTS = TEACHERS | PARENTS


class Outcome(NamedTuple):
    status: int
    # The kind of content, or the route to which a redirect leads.
    gives: str


PAGE = Outcome(200, "a page")
FRAGMENT = Outcome(200, "a part of a page")
TEXT = Outcome(200, "text/plain")
CSV = Outcome(200, "text/csv")
MANIFEST = Outcome(200, "application/manifest+json")
PDF = Outcome(200, "application/pdf")
XLSX = Outcome(200, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
ZIP = Outcome(200, "application/zip")
NOT_FOUND = Outcome(404, "a page")
POST_ONLY = Outcome(405, "nothing")


def leads_to(route):
    return Outcome(302, route)


def outcome_of(response):
    kind = response.get("Content-Type", "").partition(";")[0]
    if "Location" in response:
        kind = resolve(urlsplit(response["Location"]).path).view_name
    elif not (body := response.getvalue()):
        kind = "nothing"
    elif kind == "text/html":
        kind = (PAGE if b"<html" in body else FRAGMENT).gives
    return Outcome(response.status_code, kind)


def readers_of(cast):
    """A device for each role that is some route's reader."""
    return {role: cast.device_of(role) for role in sorted({e.reader for e in ROUTES.values()})}


class Route(NamedTuple):
    open_to: frozenset[str]
    # What a GET of the address from `addresses` gives to `reader`.
    on_get: Outcome

    @property
    def reader(self):
        """The first role that may use the route, or a visitor if none may."""
        return next((role for role in ROLES if role in self.open_to), "visitor")


ROUTES = {
    "health": Route(ANYONE, TEXT),
    "laptop": Route(THE_TEACHER, PAGE),
    "laptop_backup": Route(THE_TEACHER, POST_ONLY),
    # No backup is waiting, and none has been restored.
    "laptop_confirm": Route(THE_TEACHER, leads_to("laptop")),
    "laptop_restored": Route(NOBODY, NOT_FOUND),
    "laptop_network": Route(THE_TEACHER, POST_ONLY),
    "laptop_restore": Route(THE_TEACHER, POST_ONLY),
    "privacy": Route(ANYONE, PAGE),
    "set_language": Route(ANYONE, leads_to("signin:front")),
    "signin:done": Route(ANYONE, POST_ONLY),
    "signin:front": Route(ANYONE, PAGE),
    "signin:pictures": Route(THE_CLASS, PAGE),
    "signin:start": Route(ANYONE, PAGE),
    "accounts:password": Route(ADULTS, PAGE),
    # There is a teacher already.
    "accounts:setup": Route(NOBODY, NOT_FOUND),
    "accounts:sign_in": Route(ANYONE, PAGE),
    "accounts:sign_out": Route(ANYONE, POST_ONLY),
    "joining:account": Route(ADULTS, PAGE),
    "joining:erase": Route(ADULTS, PAGE),
    "joining:export": Route(ADULTS, ZIP),
    # This device has erased no account, and this account has no address.
    "joining:erased": Route(ANYONE, leads_to("signin:front")),
    "joining:remove_email": Route(ADULTS, leads_to("joining:account")),
    # There is no mail server. tests/lessons/joining has one.
    "joining:change_email": Route(NOBODY, leads_to("accounts:sign_in")),
    "joining:confirm_email": Route(NOBODY, leads_to("accounts:sign_in")),
    "joining:finish_sign_up": Route(NOBODY, NOT_FOUND),
    "joining:letter_sent": Route(NOBODY, NOT_FOUND),
    "joining:new_password": Route(NOBODY, NOT_FOUND),
    "joining:recover": Route(NOBODY, NOT_FOUND),
    "joining:sign_up": Route(NOBODY, NOT_FOUND),
    "classrooms:add_pupils": Route(THE_TEACHER, PAGE),
    "classrooms:archive": Route(THE_TEACHER, PAGE),
    "assignments:new": Route(THE_TEACHER, PAGE),
    "assignments:quick": Route(THE_TEACHER, POST_ONLY),
    "assignments:change": Route(THE_TEACHER, PAGE),
    "assignments:list": Route(THE_TEACHER, PAGE),
    "classrooms:code": Route(THE_TEACHER, PAGE),
    "classrooms:disband": Route(THE_TEACHER, PAGE),
    "assignments:end": Route(THE_TEACHER, POST_ONLY),
    "classrooms:erase_class": Route(THE_TEACHER, PAGE),
    "classrooms:erase_pupil": Route(THE_TEACHER, PAGE),
    "classrooms:erasure": Route(THE_TEACHER, PAGE),
    "classrooms:group": Route(THE_TEACHER, PAGE),
    "classrooms:groups": Route(THE_TEACHER, PAGE),
    "classrooms:invite": Route(TEACHERS, PAGE),
    "classrooms:invite_to_class": Route(THE_TEACHER, POST_ONLY),
    "classrooms:join": Route(ANYONE, PAGE),
    "classrooms:list": Route(ADULTS, PAGE),
    "classrooms:move": Route(THE_TEACHER, leads_to("classrooms:pupil")),
    "classrooms:new_code": Route(THE_TEACHER, PAGE),
    "classrooms:new_group": Route(THE_TEACHER, PAGE),
    "classrooms:next_year": Route(THE_TEACHER, PAGE),
    "classrooms:parent_link": Route(THE_TEACHER, POST_ONLY),
    "classrooms:parent_links": Route(THE_TEACHER, POST_ONLY),
    "classrooms:pupil": Route(THE_TEACHER, PAGE),
    "classrooms:pupils": Route(THE_TEACHER, PAGE),
    "classrooms:remove_teacher": Route(THE_TEACHER, PAGE),
    "classrooms:reset_pictures": Route(THE_TEACHER, PAGE),
    "classrooms:revoke_link": Route(THE_TEACHER, PAGE),
    "classrooms:settings": Route(THE_TEACHER, PAGE),
    "classrooms:teachers": Route(THE_TEACHER, PAGE),
    "classrooms:unlock": Route(THE_TEACHER, POST_ONLY),
    "classrooms:unlock_class": Route(THE_TEACHER, POST_ONLY),
    "classrooms:withdraw": Route(THE_TEACHER, PAGE),
    "play:invitation": Route(PUPILS, FRAGMENT),
    "play:join": Route(THE_CLASS, POST_ONLY),
    "play:names": Route(THE_PUPIL, PAGE),
    "play:new": Route(ANYONE, PAGE),
    "play:pictures": Route(THE_PUPIL, PAGE),
    "play:poll": Route(THE_PUPIL, PAGE),
    "play:rivals": Route(PUPILS, PAGE),
    "play:seat": Route(THE_PUPIL, PAGE),
    "play:teacher_tables": Route(THE_TEACHER, leads_to("reports:live")),
    "play:together": Route(IN_COMPANY, PAGE),
    "checks:add_pupils": Route(THE_TEACHER, POST_ONLY),
    "checks:check": Route(THE_TEACHER, PAGE),
    "checks:close": Route(THE_TEACHER, POST_ONLY),
    "checks:compare": Route(THE_TEACHER, PAGE),
    "checks:delete": Route(THE_TEACHER, PAGE),
    "checks:list": Route(THE_TEACHER, PAGE),
    "checks:mark": Route(THE_TEACHER, PAGE),
    "checks:new": Route(THE_TEACHER, PAGE),
    "checks:new_timed": Route(THE_TEACHER, PAGE),
    "checks:repeat": Route(THE_TEACHER, PAGE),
    "checks:sheets": Route(THE_TEACHER, PDF),
    "checks:sit": Route(THE_PUPIL | {"pupil_at_home"}, PAGE),
    # A link is its own key, and a phone shows only the children that it remembers.
    "homework:forget": Route(ANYONE, leads_to("homework:phone")),
    "homework:icon": Route(ANYONE, leads_to("signin:front")),
    "homework:link": Route(ANYONE, PAGE),
    "homework:link_manifest": Route(ANYONE, MANIFEST),
    "homework:links": Route(THE_TEACHER, PAGE),
    "homework:make": Route(THE_TEACHER, POST_ONLY),
    "homework:make_all": Route(THE_TEACHER, POST_ONLY),
    "homework:manifest": Route(ANYONE, MANIFEST),
    "homework:phone": Route(ANYONE, PAGE),
    "homework:revoke": Route(THE_TEACHER, PAGE),
    # There is no public address.
    "homework:slips": Route(THE_TEACHER, leads_to("homework:links")),
    "journey:begin": Route(PUPILS, POST_ONLY),
    "journey:book": Route(PUPILS, PAGE),
    "journey:companion": Route(PUPILS, POST_ONLY),
    "journey:creature": Route(PUPILS, PAGE),
    "journey:home": Route(PUPILS, PAGE),
    "journey:map": Route(PUPILS, PAGE),
    "journey:sitting": Route(THE_PUPIL | {"pupil_at_home"}, PAGE),
    "journey:try_assignment": Route(THE_TEACHER, PAGE),
    "journey:visit": Route(PUPILS, POST_ONLY),
    "paper:colouring": Route(ANYONE, PDF),
    "paper:deck": Route(ANYONE, PAGE),
    "paper:deck_file": Route(ANYONE, PDF),
    "paper:done": Route(ANYONE, POST_ONLY),
    "paper:hand_over": Route(ANYONE, leads_to("paper:referee")),
    "paper:login_cards": Route(THE_TEACHER, PDF),
    "paper:pictures": Route(ANYONE, leads_to("paper:seats")),
    "paper:referee": Route(ANYONE, leads_to("paper:seats")),
    "paper:rule_sheets": Route(ANYONE, PDF),
    "paper:rules": Route(ANYONE, PAGE),
    "paper:seats": Route(ANYONE, PAGE),
    "paper:turn": Route(ANYONE, leads_to("paper:referee")),
    "reports:assignments": Route(THE_TEACHER, PAGE),
    "reports:export": Route(THE_TEACHER, CSV),
    "reports:export_checks": Route(THE_TEACHER, CSV),
    "reports:fact": Route(THE_TEACHER, PAGE),
    "reports:goal": Route(THE_TEACHER, PAGE),
    "reports:league": Route(THE_TEACHER, PAGE),
    "reports:live": Route(THE_TEACHER, PAGE),
    "reports:overview": Route(THE_TEACHER, PAGE),
    "reports:parent": Route(ANYONE, PAGE),
    "reports:parent_own_pdf": Route(ANYONE, PDF),
    "reports:parent_pdf": Route(THE_TEACHER, PDF),
    "reports:parent_preview": Route(THE_TEACHER, PAGE),
    "reports:parents": Route(THE_TEACHER, PAGE),
    "reports:parents_pdf": Route(THE_TEACHER, PDF),
    "reports:pupil": Route(THE_TEACHER, PAGE),
    "reports:pupil_data": Route(THE_TEACHER, XLSX),
    "reports:pupil_fact": Route(THE_TEACHER, PAGE),
    "reports:replay": Route(THE_TEACHER, PAGE),
    "reports:mark_sheet": Route(THE_TEACHER, PAGE),
    "reports:sheet": Route(THE_TEACHER, PAGE),
    "reports:worksheets_back": Route(THE_TEACHER, PAGE),
    "reports:worksheet": Route(THE_TEACHER, PAGE),
    "reports:worksheet_pdf": Route(THE_TEACHER, PDF),
    "families:add": Route(PARENTS, PAGE),
    "families:child": Route(THE_PARENT, PAGE),
    "families:child_data": Route(THE_PARENT, XLSX),
    "families:child_settings": Route(THE_PARENT, PAGE),
    "families:erase_child": Route(THE_PARENT, PAGE),
    "families:forget_devices": Route(PARENTS, PAGE),
    "families:hand_over": Route(PARENTS, PAGE),
    "families:home": Route(PARENTS, PAGE),
    "families:new_pictures": Route(THE_PARENT, PAGE),
    "families:practice": Route(THE_PARENT, PAGE),
    "families:report_pdf": Route(THE_PARENT, PDF),
    "families:settings": Route(PARENTS, PAGE),
    # There is an account already.
    "families:setup": Route(NOBODY, NOT_FOUND),
    "families:unlock": Route(THE_PARENT, POST_ONLY),
    # This is no demo.
    "demo:family": Route(NOBODY, NOT_FOUND),
    "schools:export": Route(HEADS, CSV),
    "schools:hand_on": Route(THE_HEAD, PAGE),
    "schools:invite": Route(HEADS, POST_ONLY),
    "schools:make_head": Route(THE_HEAD, PAGE),
    "schools:new_password": Route(ANYONE, PAGE),
    "schools:record": Route(TEACHERS, PAGE),
    "schools:remove": Route(THE_HEAD, PAGE),
    "schools:reset": Route(THE_HEAD, PAGE),
    "schools:school": Route(HEADS, PAGE),
    "schools:step_down": Route(HEADS, PAGE),
    "schools:teachers": Route(HEADS, PAGE),
    "schools:withdraw": Route(THE_HEAD, PAGE),
    # This is no demo.
    "demo:head": Route(NOBODY, NOT_FOUND),
    "demo:parent": Route(NOBODY, NOT_FOUND),
    "demo:pupil": Route(NOBODY, NOT_FOUND),
    "demo:teacher": Route(NOBODY, NOT_FOUND),
}


# What differs on a server with a public address, mail and sign-up.
FOR_MANY = {
    **{name: Route(NOBODY, leads_to("accounts:sign_in")) for name in ROUTES if "laptop" in name},
    "laptop_restored": Route(NOBODY, NOT_FOUND),
    "joining:change_email": Route(ADULTS, PAGE),
    "joining:confirm_email": Route(THE_TEACHER, PAGE),
    "joining:finish_sign_up": Route(ANYONE, PAGE),
    "joining:letter_sent": Route(ANYONE, PAGE),
    "joining:new_password": Route(ANYONE, leads_to("joining:new_password")),
    "joining:recover": Route(ANYONE, PAGE),
    "joining:sign_up": Route(ANYONE, PAGE),
    **{name: route for name, route in ROUTES.items() if name.startswith("homework:")},
    "homework:slips": Route(THE_TEACHER, PDF),
}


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


def addresses(pupil, teacher, child=None):
    """By route, with something of the pupil's or the teacher's behind each.

    A family's routes are about the ``child``.
    """
    classroom, colleague = pupil.classroom, make_teacher("colleague")
    classroom.teachers.add(colleague)
    call(pupil, "sum", "H3 T4", 8, 7)
    hands = "H6 H6 T3 T3  H1 H1 T1 T1"
    own, live = (horde([pupil, "steady"], hands, kind=kind) for kind in ("one_device", "live"))
    invitation = Invitation.objects.create(inviter=teacher, classroom=classroom)
    check = set_check(classroom, [pupil], Terms(League.SUM, 10), is_open=False)
    marked = check.copies.get()
    enter_misses(marked, [2], stamp(marked))
    erasure = teacher.erasures.create(classroom_number=0, time_zone="UTC", finished_at=now())
    link = link_of(pupil)
    values = {
        "check_id": check.pk,
        "copy_id": repeat(check, is_open=True).copies.get().pk,
        "rows": "pupils",
        "sheet_id": hand_out(classroom, [common_sheet([pupil], League.SUM)])[0].pk,
        "classroom_id": classroom.pk,
        "pupil_id": pupil.pk,
        "teacher_id": colleague.pk,
        "group_id": Group.objects.create(classroom=classroom, name="Сонечка").pk,
        "erasure_id": erasure.pk,
        "assignment_id": Assignment.objects.create(classroom=classroom, league="sum").pk,
        "invitation_id": invitation.pk,
        "sitting_id": make_sitting(pupil, kind="practice", league="sum").pk,
        "token": ParentLink.objects.create(pupil=pupil).token,
        "link_id": link.pk,
        # Not the pupil's, or the visitor's device would become their phone.
        "tokens": "nobody",
        "table_id": own.pk,
        "number": 0,
        "league": "sum",
        "item": "34",
        "head": 7,
        "tail": 8,
        "table": "answers",
        "extension": "csv",
        "key": "nobody",
        "uidb64": "MQ",
    }
    special = {"classrooms:join": {"token": invitation.token}, "play:join": {"table_id": live.pk}}
    special |= {f"homework:{name}": {"token": link.token} for name in ("link", "link_manifest")}
    for name, needed in parameters_by_route().items():
        if child and name.startswith("families:") and "pupil_id" in needed:
            special[name] = {"pupil_id": child.pk}
    # A second head, so that the first may step down.
    passwords.make_link(deputy := make_teacher("deputy", role=Role.HEAD), colleague, after=None)
    special["schools:new_password"] = {"token": passwords.open_links(head=deputy)[0].token}
    return {
        name: reverse(name, kwargs={each: values[each] for each in needed} | special.get(name, {}))
        for name, needed in parameters_by_route().items()
    }
