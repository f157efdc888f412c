"""Give each player's seat its round, which now holds the question that the seat had open."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q


def seat_rounds(apps: Any, editor: Any) -> None:
    seats, rounds, questions = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("play.Seat", "answers.Round", "answers.Question")
    )
    at_tables = rounds.filter(key__startswith="table:")
    ids = dict(at_tables.values_list("key", "pk"))
    for seat in seats.filter(Q(pupil__isnull=False) | Q(is_guest=True)):
        found = ids.get(f"table:{seat.table_id}:{seat.number}")
        seat.round_id = found or rounds.create(pupil_id=seat.pupil_id).pk
        seat.save(update_fields=["round"])
        if seat.question_id:
            on_the_screen = questions.filter(pk=seat.question_id, is_solved=False)
            on_the_screen.update(open_in=seat.round_id, intent=seat.intent)
    at_tables.update(key=None)
    # PostgreSQL alters no table that has foreign keys still waiting to be checked.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("answers", "0003_rounds"), ("play", "0002_pause")]

    operations = [
        migrations.AddField(
            "seat",
            "round",
            models.OneToOneField("answers.round", models.SET_NULL, null=True, related_name="seat"),
        ),
        migrations.RunPython(seat_rounds),
        migrations.RemoveField("seat", "question"),
        migrations.RemoveField("seat", "intent"),
    ]
