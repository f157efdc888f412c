from django.test import Client
from django.urls import reverse

from games.cards import Creature
from games.leagues import League
from lessons.accounts.models import Teacher
from lessons.answers.asking import ask, judge
from lessons.answers.models import Question, Source
from lessons.answers.replies import Reply
from lessons.classrooms.models import Classroom
from lessons.curriculum.tasks import Task
from tests.support.made_up import PASSWORD


def make_teacher(username, **fields):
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


def call(pupil, league, cards, *typed, ms=None, assignment=None):
    """Ask a creature such as "H3 T4" on a new turn, and type each of the strengths in turn."""
    task = Task.call(League(league), Creature.parse(cards))
    occasion = f"test:{Question.objects.count()}"
    question = ask(pupil, occasion, task, Source.OWN_MOVE, assignment and assignment.pk)
    for strength in typed:
        judge(question, Reply(question.pk, question.attempt, str(strength), ms))
    return question
