from django.test import Client
from django.urls import reverse

from games.cards import Creature
from games.leagues import League
from lessons.accounts.models import Role, School, Teacher
from lessons.answers.models import Round, Source
from lessons.answers.rounds import Reply, ask, judge
from lessons.classrooms.models import Classroom
from lessons.curriculum.kinds import call_of
from lessons.journey.models import Sitting
from tests.support.made_up import PASSWORD


def make_teacher(username, **fields):
    """In the first school, unless the role is a parent's or a school is named."""
    if fields.get("role") != Role.PARENT and "school" not in fields:
        fields["school"] = School.objects.order_by("pk").first() or School.objects.create()
    teacher = Teacher(username=username, name=username.title(), **fields)
    teacher.set_password(PASSWORD)
    teacher.save()
    return teacher


def make_classroom(teacher, name):
    classroom = Classroom.objects.create(name=name)
    classroom.teachers.add(teacher)
    return classroom


def client_of(pupil):
    """A device at which the pupil has signed in."""
    client = Client()
    client.get(reverse("signin:start"), {"code": pupil.classroom.code})
    client.post(reverse("signin:pictures", args=[pupil.pk]), {"picture": pupil.pictures.split()})
    return client


def make_sitting(pupil, **fields):
    return Sitting.objects.create(pupil=pupil, round=Round.objects.create(pupil=pupil), **fields)


def call(pupil, league, cards, *typed, ms=None, assignment=None):
    """Ask a creature such as "H3 T4" in a new round, and type each of the strengths in turn."""
    round_, task = Round.objects.create(pupil=pupil), call_of(League(league), Creature.parse(cards))
    question = ask(round_, 0, task, Source.OWN_MOVE, assignment and assignment.pk)
    question.round = round_
    for strength in typed:
        judge(round_, Reply(question.pk, question.attempt, str(strength), ms))
    return question
