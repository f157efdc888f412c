"""Give each sitting its round, and name the kind of the questions shown as rods and cubes."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q

LESSON = Q(round__sitting__lesson="number-rods-and-cubes")
# The two questions that stand for that lesson in the placement.
PROBES = Q(source="placement", league="number", cards__in=["H3 T8", "H7 T4"])


def sitting_rounds(apps: Any, editor: Any) -> None:
    sittings, rounds, questions, answers = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("journey.Sitting", "answers.Round", "answers.Question", "answers.Answer")
    )
    in_sittings = rounds.filter(key__startswith="sitting:")
    ids = dict(in_sittings.values_list("key", "pk"))
    for sitting in sittings.all():
        found = ids.get(f"sitting:{sitting.pk}")
        sitting.round_id = found or rounds.create(pupil_id=sitting.pupil_id).pk
        sitting.save(update_fields=["round"])
    in_sittings.update(key=None)
    shown_as_blocks = questions.filter(LESSON | PROBES)
    shown_as_blocks.update(kind="rods_and_cubes")
    answers.filter(question__in=shown_as_blocks).update(kind="rods_and_cubes")
    # PostgreSQL alters no table that has foreign keys still waiting to be checked.
    editor.connection.check_constraints()


def round_field(*, null: bool) -> Any:
    return models.OneToOneField("answers.round", models.CASCADE, null=null, related_name="sitting")


class Migration(migrations.Migration):
    dependencies = [("answers", "0003_rounds"), ("journey", "0001_initial")]

    operations = [
        migrations.AddField("sitting", "round", round_field(null=True)),
        migrations.RunPython(sitting_rounds),
        migrations.AlterField("sitting", "round", round_field(null=False)),
    ]
