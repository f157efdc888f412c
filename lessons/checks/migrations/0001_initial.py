import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("answers", "0004_screens"),
        ("classrooms", "0005_extra_seconds"),
    ]

    operations = [
        migrations.CreateModel(
            name="Check",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                (
                    "league",
                    models.CharField(
                        choices=[
                            ("sum", "Sum league"),
                            ("number", "Number league"),
                            ("product", "Product league"),
                        ],
                        max_length=10,
                    ),
                ),
                ("size", models.PositiveSmallIntegerField()),
                ("tables", models.CharField(blank=True, max_length=9)),
                ("highest", models.PositiveSmallIntegerField(default=9)),
                ("forms", models.JSONField()),
                ("is_open", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("day", models.DateField()),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checks",
                        to="classrooms.classroom",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Copy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("letter", models.CharField(max_length=1)),
                ("questions", models.JSONField()),
                ("is_absent", models.BooleanField(default=False)),
                ("typed", models.JSONField(default=list)),
                ("finished_at", models.DateTimeField(null=True)),
                ("paper_misses", models.JSONField(null=True)),
                (
                    "of_check",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies",
                        to="checks.check",
                    ),
                ),
                (
                    "pupil",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="check_copies",
                        to="classrooms.pupil",
                    ),
                ),
                (
                    "round",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="check_copy",
                        to="answers.round",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("of_check", "pupil"), name="one_copy_a_pupil")
                ],
            },
        ),
    ]
