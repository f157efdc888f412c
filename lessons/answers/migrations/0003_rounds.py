"""Give each question its round and its kind, and count slips in rows, not in columns."""

from typing import Any

from django.db import migrations, models
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

BATCH = 5000
# An occasion was "<whose>:<turn>". Later migrations find tables' and sittings' rounds by this key.
KEYED = ("table:", "sitting:", "paper:")
COUNTED_IN_COLUMNS = (
    *("calls", "tens", "tens_right", "near_miss", "neighbour", "other_operation"),
    *("swapped_digits", "dropped_ten", "missed_fierce", "forgot_serpent"),
)

PLACE_QUESTION = "UPDATE answers_question SET round_id = %s, turn = %s, kind = %s WHERE id = %s"
COUNT_TOTALS = """
    INSERT INTO answers_dailytotal (
        pupil_id, league, day, assignment_number, skill, slip, answers, "right", helped
    )
    SELECT pupil_id, league, day, COALESCE(assignment_id, 0), skill, slip,
        COUNT(*), SUM(CAST(is_right AS INTEGER)), SUM(CAST(helped AS INTEGER))
    FROM answers_answer WHERE attempt = 1 GROUP BY 1, 2, 3, 4, 5, 6
"""


def makes_ten(cards: str) -> bool:
    return sum(int(card[1:] or 0) for card in cards.split()) == 10


def kind_of(skill: str, cards: str) -> str:
    if skill != "makes_ten":
        return "comparison" if skill == "comparing" else skill
    if makes_ten(cards) and cards.count("S") < 2:
        return "fierce_beast"
    return "serpent" if "S" in cards else "partner"


def place_of(occasion: str) -> tuple[str, int]:
    whose, _, turn = occasion.rpartition(":")
    if turn == "serpents":
        return whose, -1
    return (whose, int(turn)) if turn.isdecimal() else (occasion, 0)


def gather_rounds(apps: Any, editor: Any) -> None:
    questions = apps.get_model("answers", "Question").objects.using(editor.connection.alias)
    rounds = apps.get_model("answers", "Round").objects.using(editor.connection.alias)
    rows = questions.order_by("pk").values_list(
        "pk", "occasion", "pupil", "skill", "cards", "asked_at", "is_solved", named=True
    )
    ids: dict[tuple[str, int | None], int] = {}
    # By round: its latest turn that was solved, and its latest question that was not.
    solved: dict[int, int] = {}
    unsolved: dict[int, tuple[int, int]] = {}
    last = 0
    while batch := list(rows.filter(pk__gt=last)[:BATCH]):
        placed, last = [], batch[-1].pk
        for row in batch:
            whose, turn = place_of(row.occasion)
            if (whose, row.pupil) not in ids:
                key = whose.removeprefix("paper:") if whose.startswith(KEYED) else None
                made = rounds.create(pupil_id=row.pupil, key=key, started_at=row.asked_at)
                ids[whose, row.pupil] = made.pk
            round_id = ids[whose, row.pupil]
            placed.append((round_id, turn, kind_of(row.skill, row.cards), row.pk))
            # At the referee, 21 for 3 × 7 solves a fact and leaves the fierce beast open.
            is_credit = whose.startswith("paper:") and row.skill == "fact" and makes_ten(row.cards)
            if row.is_solved and not is_credit:
                solved[round_id] = max(turn, solved.get(round_id, 0))
            elif not row.is_solved and whose.startswith(("sitting:", "paper:")):
                unsolved[round_id] = turn, row.pk
        with editor.connection.cursor() as cursor:
            cursor.executemany(PLACE_QUESTION, placed)
    for round_id, (turn, question_id) in unsolved.items():
        if turn > solved.get(round_id, -1):
            questions.filter(pk=question_id).update(open_in=round_id)


def bring_the_log_along(apps: Any, editor: Any) -> None:
    questions, answers, masteries, evenings = (
        apps.get_model("answers", name).objects.using(editor.connection.alias)
        for name in ("Question", "Answer", "StoredMastery", "DailyMastery")
    )
    answers.update(kind=Subquery(questions.filter(pk=OuterRef("question")).values("kind")))
    same = {"pupil": OuterRef("pupil"), "league": OuterRef("league")}
    masteries.update(day=Subquery(evenings.filter(**same).order_by("-day").values("day")[:1]))
    evenings.filter(pupil__masteries__league=F("league"), pupil__masteries__day=F("day")).delete()
    # PostgreSQL alters no table that has foreign keys still waiting to be checked.
    editor.connection.check_constraints()


def round_field(*, null: bool) -> Any:
    return models.ForeignKey(
        "answers.round", models.CASCADE, null=null, related_name="questions", db_index=False
    )


def name() -> Any:
    return models.CharField(max_length=40, default="")


class Migration(migrations.Migration):
    dependencies = [("answers", "0002_daily_totals")]

    operations = [
        migrations.CreateModel(
            "Round",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        "classrooms.pupil", models.CASCADE, null=True, related_name="rounds"
                    ),
                ),
                ("key", models.CharField(max_length=80, null=True, blank=True, unique=True)),
                ("started_at", models.DateTimeField(default=timezone.now)),
            ],
        ),
        migrations.AddField("question", "round", round_field(null=True)),
        migrations.AddField(
            "question",
            "open_in",
            models.OneToOneField(
                "answers.round", models.DO_NOTHING, null=True, related_name="open_question"
            ),
        ),
        migrations.AddField("question", "turn", models.IntegerField(default=0), False),
        migrations.AddField("question", "intent", models.CharField(max_length=20, blank=True)),
        migrations.AddField("question", "kind", name(), False),
        migrations.AddField("answer", "kind", name(), False),
        migrations.AddField("storedmastery", "day", models.DateField(null=True)),
        migrations.AddField("storedmastery", "version", models.PositiveIntegerField(default=0)),
        migrations.RunPython(gather_rounds),
        migrations.RunPython(bring_the_log_along),
        migrations.RemoveConstraint("question", "one_question_a_creature_a_turn"),
        migrations.RemoveField("question", "occasion"),
        migrations.AlterField("question", "round", round_field(null=False)),
        migrations.AddConstraint(
            "question",
            models.UniqueConstraint(
                fields=["round", "turn", "cards", "kind"], name="one_question_a_task_a_turn"
            ),
        ),
        migrations.AlterField("question", "skill", name(), False),
        migrations.AlterField("answer", "skill", name(), False),
        migrations.AlterField("answer", "slip", models.CharField(max_length=40, blank=True)),
        migrations.RemoveConstraint("dailytotal", "one_total_a_day"),
        migrations.RunSQL("DELETE FROM answers_dailytotal"),
        *(migrations.RemoveField("dailytotal", column) for column in COUNTED_IN_COLUMNS),
        migrations.AddField("dailytotal", "skill", name(), False),
        migrations.AddField("dailytotal", "slip", models.CharField(max_length=40, blank=True)),
        migrations.AddConstraint(
            "dailytotal",
            models.UniqueConstraint(
                fields=["pupil", "league", "day", "assignment_number", "skill", "slip"],
                name="one_total_of_a_kind_a_day",
            ),
        ),
        migrations.RunSQL([COUNT_TOTALS]),
    ]
