import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("answers", "0008_worksheets_as_a_source"),
        ("classrooms", "0013_families_and_senders"),
        ("reports", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PrintedSheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.PositiveIntegerField()),
                ("questions", models.JSONField()),
                ("day", models.DateField()),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="worksheets",
                        to="classrooms.classroom",
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="worksheets",
                        to="classrooms.pupil",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SheetMarks",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("missed", models.JSONField()),
                ("untried", models.JSONField()),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheet_marks",
                        to="classrooms.pupil",
                    ),
                ),
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheet_marks",
                        to="answers.round",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="reports.printedsheet",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="printedsheet",
            constraint=models.UniqueConstraint(
                fields=("classroom", "code"), name="one_worksheet_a_code"
            ),
        ),
        migrations.AddConstraint(
            model_name="sheetmarks",
            constraint=models.UniqueConstraint(
                fields=("sheet", "pupil"), name="one_marking_a_pupil"
            ),
        ),
    ]
