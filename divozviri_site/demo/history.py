"""Made-up pupils play real games and practise. The site's own code judges every answer."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time, timedelta
from itertools import count
from random import Random
from zoneinfo import ZoneInfo

from django.db.models import Max
from django.utils import timezone

from divozviri_site.demo.cast import STUMBLING_BLOCKS, Learner, Today
from games.bots import choose
from games.catalogue import shuffled_piles
from games.decks import STANDARD_DECK
from games.game import Game
from games.leagues import League, Strength
from games.moves import Verb
from games.views import HordeView
from lessons.answers.log import answer_to, rebuild_caches
from lessons.answers.mastery import after, masteries_of
from lessons.answers.models import Answer, DailyTotal, Question, Round, Source
from lessons.answers.rounds import question_of
from lessons.classrooms.models import Assignment, Pupil
from lessons.common.sql import BATCH
from lessons.curriculum import adapting, asking, drills
from lessons.curriculum.evidence.mastery import Mastery
from lessons.curriculum.facts import Fact, facts_of
from lessons.curriculum.items import Item
from lessons.curriculum.kinds import call_of
from lessons.curriculum.kinds.fact import Arithmetic
from lessons.curriculum.kinds.horde import HordeTotal
from lessons.curriculum.path import lessons_of
from lessons.curriculum.tasks import TYPING, Task
from lessons.play.models import Seat, StoredMove, Table, TableKind
from lessons.play.rebuilding import dealt
from lessons.play.starting import open_table

PUPIL, BOT = 0, 1
RIVAL = "gentle"
LESSON_BEGINS, SITTING_LASTS = time(9, 30), timedelta(minutes=4)
# Older games leave their answers, but no table to replay.
DAYS_OF_REPLAYS = 7
DAYS_IN_THIS_LEAGUE = 17
# The gaps between them are those that a creature grows by.
EARLIER_DAYS_AGO = (86, 84, 76, 61, 30)
# Nearly as good as all 81, and much quicker.
FACTS_TO_CHOOSE_FROM = 16
CALLS_IN_A_LESSON = 6
FACTS_IN_HAND = 5
CHANCE_OF_A_HINT = 0.04
# Its games are several times as long.
CHANCE_OF_HORDE = 0.15


def days_to_play(
    pupils: Sequence[Pupil], days_back: int, weekdays: Collection[int], most_topped_up: int
) -> list[date]:
    """Today and those weekdays before it. Pupils who have played get only the latest new ones."""
    today = pupils[0].classroom.today()
    last = DailyTotal.objects.filter(pupil__in=pupils).aggregate(day=Max("day"))["day"]
    past = (today - timedelta(ago) for ago in range(days_back, 0, -1))
    days = [*(day for day in past if day.weekday() in weekdays), today]
    return [day for day in days if day > last][-most_topped_up:] if last else days


class History:
    """One pupil's sittings, kept in memory until ``save``."""

    def __init__(self, pupil: Pupil, learner: Learner, replays: int = DAYS_OF_REPLAYS) -> None:
        self.pupil, self.learner, self.days_of_replays = pupil, learner, replays
        self.today = pupil.classroom.today()
        self.masteries = {league: each for (_, league), each in masteries_of([pupil]).items()}
        self.assignments = {each.league: each.pk for each in Assignment.objects.open_to(pupil)}
        self.questions: list[Question] = []
        self.answers: list[Answer] = []

    def add_day(self, day: date) -> None:
        learner, days_ago = self.learner, (self.today - day).days
        if days_ago < learner.days_away or (not days_ago and learner.today is Today.WAITING):
            return
        sitting = SchoolDay(self, day)
        sitting.play_a_game()
        sitting.take_lessons()
        sitting.practise()
        if not days_ago:
            sitting.stay_at_the_tablet()

    def add_earlier_months(self) -> None:
        """Half of the old friends come a day of practice later, and so are a stage behind."""
        for number, ago in enumerate(EARLIER_DAYS_AGO):
            facts = self.learner.old_friends[:: 1 if number else 2]
            for league in dict.fromkeys(fact.league for fact in facts):
                SchoolDay(self, self.today - timedelta(ago), league).review(facts)

    def save(self) -> None:
        Question.objects.bulk_create(self.questions, BATCH)
        Answer.objects.bulk_create(self.answers, BATCH)
        rebuild_caches(self.pupil)


class SchoolDay:
    """A game, perhaps some lessons, and practice. The same day always goes the same way."""

    def __init__(self, history: History, day: date, league: League | None = None) -> None:
        self.history, self.pupil, self.learner = history, history.pupil, history.learner
        self.day, self.days_ago = day, (history.today - day).days
        self.rng = Random(f"{self.learner.creature} {day}")
        earlier = self.days_ago > DAYS_IN_THIS_LEAGUE and self.learner.earlier
        self.league: League = league or earlier or self.learner.league
        self.assignment_id = None if league else history.assignments.get(self.league)
        self.clock, self.ends = self._times()
        self.round, self.turns = Round(), count()

    @property
    def mastery(self) -> Mastery:
        return self.history.masteries[self.league]

    def _times(self) -> tuple[datetime, datetime]:
        zone, now = ZoneInfo(self.pupil.classroom.time_zone), timezone.now()
        if self.days_ago:
            begins = datetime.combine(self.day, LESSON_BEGINS, zone)
            return begins, begins + 3 * SITTING_LASTS
        midnight = datetime.combine(self.day, time(), zone)
        ago = {Today.IDLE: 3, Today.HAD_A_TURN: 20}.get(self.learner.today, 0)
        ends = max(midnight, now - timedelta(minutes=ago))
        return max(midnight, ends - SITTING_LASTS), ends

    def play_a_game(self) -> None:
        is_kept = self.days_ago < self.history.days_of_replays
        name = "horde" if is_kept and self.rng.random() < CHANCE_OF_HORDE else "hold_the_line"
        piles = "\n".join(map(" ".join, shuffled_piles(name, STANDARD_DECK, self.rng)))
        table = Table(
            kind=TableKind.SOLO, game=name, league=self.league, piles=piles, created_at=self.clock
        )
        seats = [Seat(pupil=self.pupil, assignment_id=self.assignment_id), Seat(bot=RIVAL)]
        if is_kept:
            open_table(table, seats, self.pupil.classroom)
        self.round = seats[PUPIL].round or Round.objects.create(pupil=self.pupil)
        game = dealt(table, len(seats))
        while game.turn is not None:
            game = self._move(game)
        if isinstance(view := game.view(PUPIL), HordeView):
            task = HordeTotal(self.league, sum(view.hordes[PUPIL], ()))
            self._call(task, Source.OWN_MOVE, len(game.history))
        if is_kept:
            self._keep(table, seats, game)

    def _move(self, game: Game) -> Game:
        seat = game.turn or PUPIL
        moves = game.legal_moves(seat)
        move = choose(RIVAL, game.view(seat), moves, self.rng) or moves[0]
        creature = game.creature_to_call(seat, move)
        if creature and (seat == PUPIL or move.verb == Verb.LAY):
            source = Source.OWN_MOVE if seat == PUPIL else Source.RIVAL
            self._call(call_of(self.league, creature), source, len(game.history))
        return game.play(seat, move)

    def _keep(self, table: Table, seats: list[Seat], game: Game) -> None:
        StoredMove.objects.bulk_create(
            StoredMove(
                table=table, number=number, seat=seat, notation=str(move), by_bot=seat == BOT
            )
            for number, (seat, move) in enumerate(game.history)
        )
        table.changed_at = table.ended_at = self.clock
        table.save()
        winners = game.winners or frozenset()
        for seat in seats:
            seat.score = (seat.number in winners) / max(len(winners), 1)
            seat.called = [len(game.history)]
        Seat.objects.bulk_update(seats, ["score", "called"])

    def practise(self) -> None:
        facts = facts_of(self.league)
        # This week the teacher goes over the hard ones with everyone.
        hard = STUMBLING_BLOCKS if self.days_ago < 5 else ()
        asked: list[Item] = [e for e in hard if isinstance(e, Fact) and e.league == self.league]
        for fact in asked:
            self._work_out(fact, Source.LESSON)
        for _ in range(self.learner.practice_calls):
            some = self.rng.sample(facts, FACTS_TO_CHOOSE_FROM)
            asked.append(adapting.choose(self.mastery, some, asked, self.day, self.rng))
            self._work_out(asked[-1], Source.DRILL)

    def review(self, facts: Sequence[Fact]) -> None:
        """Those of this league. A hidden card is left once it is known: that gives the wings."""
        self.round = Round.objects.create(pupil=self.pupil)
        self._warm_up()
        for fact in facts:
            is_left = fact.is_inverse and self.mastery.memory(fact).is_known
            if fact.league == self.league and not is_left:
                self._work_out(fact, Source.DRILL)

    def take_lessons(self) -> None:
        """In each, a few of the facts that are not known yet."""
        self.round = Round.objects.create(pupil=self.pupil)
        self._warm_up()
        for lesson in lessons_of(self.league):
            if lesson.slug not in self.learner.lessons:
                continue
            ends, asked = len(self.history.questions) + CALLS_IN_A_LESSON, list[Item]()
            while len(self.history.questions) < ends:
                left = [each for each in lesson.facts if not self.mastery.memory(each).is_known]
                if not left:
                    break
                asked.append(
                    adapting.choose(self.mastery, left[:FACTS_IN_HAND], asked, self.day, self.rng)
                )
                self._work_out(asked[-1], Source.LESSON)

    def stay_at_the_tablet(self) -> None:
        self.clock = self.ends
        if self.learner.today is Today.STUCK:
            for head, tail in [(8, 5), (7, 6), (8, 7)]:
                task = Arithmetic.of(Fact(self.league, head, tail))
                self._type(task, Source.DRILL, next(self.turns), self.learner.slip(task, self.rng))
        is_signed_in = self.learner.today is not Today.HAD_A_TURN
        Pupil.objects.filter(pk=self.pupil.pk).update(
            last_seen=self.ends,
            last_in_class=self.ends,
            is_signed_in=is_signed_in,
            seconds_that_day=0,
        )

    def _warm_up(self) -> None:
        seed = self.rng.random()
        for copied in count():
            if not (task := drills.warm_up(self.mastery, copied, self.day, Random(seed))):
                return
            self._type(task, Source.DRILL, next(self.turns), task.right)

    def _work_out(self, item: Item, source: Source) -> None:
        task: Task | None = asking.task_for(item, self.mastery, self.rng)
        while task:
            self._call(task, source, next(self.turns))
            task = task.sequel(task.right)

    def _call(self, task: Task, source: Source, turn: int) -> None:
        chance = self.learner.chance(task, self.mastery, self.days_ago)
        typed = task.right if self.rng.random() < chance else self.learner.slip(task, self.rng)
        self._type(task, source, turn, typed)
        if other := task.solved_instead(typed):
            self._type(other, source, turn, typed)
            self.history.answers[-1].is_credit = True

    def _type(self, task: Task, source: Source, turn: int, first: Strength) -> None:
        """After a slip the hint shows the way, and the second attempt is right."""
        assignment_id = None if task.skill == TYPING else self.assignment_id
        question = question_of(self.round, turn, task, source, assignment_id)
        question.screen = self.mastery.screen_for(task, self.day)
        if self.rng.random() < CHANCE_OF_A_HINT / max(self.learner.ability, 0.4):
            question.screen = question.screen.with_a_hint(question.task.has_dots)
        question.last_typed, question.is_solved = task.written(task.right), True
        self.history.questions.append(question)
        for typed in dict.fromkeys([first, task.right]):
            milliseconds = self.learner.milliseconds(task, self.mastery, self.rng)
            took = timedelta(milliseconds=milliseconds)
            self.clock = min(self.clock + took, self.ends)
            question.asked_at = question.asked_at if question.tries else self.clock - took
            answer = answer_to(question, self.pupil, typed, milliseconds, self.clock)
            question.tries += 1
            self.history.masteries[self.league] = after(self.mastery, answer)
            self.history.answers.append(answer)
