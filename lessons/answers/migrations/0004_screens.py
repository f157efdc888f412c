"""Log what was on the screen and who chose it, and mark credits and wild answers.

The first release drew dots on every card, and noted only that a hint was there. The caches are
emptied, and the site fills them by its present rules once all migrations have run.
"""

from typing import Any

from django.db import migrations, models
from django.db.models import Count, Exists, OuterRef, Q, Subquery

GUIDED_CALLS, SLIPS_THAT_EASE, HASTY_MS = 2, 3, 1000
SOURCES = [
    ("own_move", "own move"),
    ("rival", "rival’s creature"),
    ("lesson", "lesson"),
    ("drill", "practice"),
    ("placement", "placement"),
    ("paper", "paper cards"),
    ("check", "check"),
]


def read_the_screens(apps: Any, editor: Any) -> None:
    questions, answers = (
        apps.get_model("answers", name).objects.using(editor.connection.alias)
        for name in ("Question", "Answer")
    )
    questions.filter(is_hinted=True).update(shown="picture", shown_by="child")
    # A lesson gave the picture with its first calls, and after a run of slips.
    turn = OuterRef("turn")
    just_missed = questions.filter(
        round=OuterRef("round"), turn__lt=turn, turn__gte=turn - SLIPS_THAT_EASE, tries__gt=1
    )
    slips = Subquery(just_missed.values("round").annotate(slips=Count("pk")).values("slips"))
    guided = questions.filter(is_hinted=True, source="lesson").alias(slips=slips)
    guided.filter(Q(turn__lt=GUIDED_CALLS) | Q(slips=SLIPS_THAT_EASE)).update(shown_by="site")
    kept_on = Exists(answers.filter(question=OuterRef("pk"), attempt=1, pictures_on=True))
    is_to_come = Q(tries=0, pupil__pictures_on=True)
    questions.filter(kept_on | is_to_come).update(shown="picture", shown_by="teacher")

    chooser = Subquery(questions.filter(pk=OuterRef("question")).values("shown_by"))
    answers.filter(attempt=1, helped=True).update(shown="picture", shown_by=chooser)
    answers.filter(attempt=2).update(shown="picture")
    answers.filter(attempt__gt=2).update(shown="worked")

    same = {name: OuterRef(name) for name in ("round", "turn", "cards")}
    credits = questions.filter(Exists(questions.filter(kind="fierce_beast", **same)), kind="fact")
    answers.filter(question__in=credits).update(is_credit=True)
    is_wild = Q(typed_value="0") | Q(slip="", milliseconds__lt=HASTY_MS)
    answers.filter(is_wild, attempt=1, is_right=False).update(is_wild=True)
    # PostgreSQL alters no table that has foreign keys still waiting to be checked.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("answers", "0003_rounds")]

    operations = [
        migrations.RunSQL(
            [
                "DELETE FROM answers_storedmastery",
                "DELETE FROM answers_dailymastery",
                "DELETE FROM answers_dailytotal",
            ]
        ),
        migrations.AddField("dailytotal", "wild", models.PositiveIntegerField(default=0)),
        migrations.AddField("dailytotal", "credits", models.PositiveIntegerField(default=0)),
        *(
            operation
            for model in ("question", "answer")
            for operation in (
                migrations.AddField(
                    model, "shown", models.CharField(max_length=10, default="dots")
                ),
                migrations.AddField(
                    model, "shown_by", models.CharField(max_length=10, default="site")
                ),
                migrations.AlterField(
                    model, "source", models.CharField(max_length=12, choices=SOURCES)
                ),
            )
        ),
        migrations.AddField("answer", "is_wild", models.BooleanField(default=False)),
        migrations.AddField("answer", "is_credit", models.BooleanField(default=False)),
        migrations.RunPython(read_the_screens),
        migrations.RemoveField("question", "is_hinted"),
        migrations.RemoveField("answer", "helped"),
        migrations.RemoveField("answer", "pictures_on"),
        migrations.RemoveField("answer", "is_quick"),
    ]
