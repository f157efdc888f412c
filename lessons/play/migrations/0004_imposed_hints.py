"""The rules lessons showed every hint unasked, so none of those was the child's choice."""

from typing import Any

from django.db import migrations

RULES_LESSONS = (
    *("make-a-creature", "attack-and-defend", "open-cards", "fierce-beasts", "the-serpent"),
    *("horde", "snatch"),
)


def impose_the_hints(apps: Any, editor: Any) -> None:
    questions, answers = (
        apps.get_model("answers", name).objects.using(editor.connection.alias)
        for name in ("Question", "Answer")
    )
    in_the_rules = questions.filter(round__seat__table__lesson__in=RULES_LESSONS, shown_by="child")
    answers.filter(question__in=in_the_rules).update(shown_by="site")
    in_the_rules.update(shown_by="site")


class Migration(migrations.Migration):
    dependencies = [("answers", "0004_screens"), ("play", "0003_rounds")]

    operations = [migrations.RunPython(impose_the_hints)]
