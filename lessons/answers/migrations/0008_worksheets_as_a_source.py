from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("answers", "0007_visits"),
    ]

    operations = [
        migrations.AlterField(
            model_name="answer",
            name="source",
            field=models.CharField(
                choices=[
                    ("own_move", "own move"),
                    ("rival", "rival’s creature"),
                    ("lesson", "lesson"),
                    ("drill", "practice"),
                    ("placement", "placement"),
                    ("visit", "chosen creature"),
                    ("paper", "paper cards"),
                    ("check", "check"),
                    ("sheet", "paper worksheet"),
                    ("sheet_again", "paper worksheet, repeated"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="question",
            name="source",
            field=models.CharField(
                choices=[
                    ("own_move", "own move"),
                    ("rival", "rival’s creature"),
                    ("lesson", "lesson"),
                    ("drill", "practice"),
                    ("placement", "placement"),
                    ("visit", "chosen creature"),
                    ("paper", "paper cards"),
                    ("check", "check"),
                    ("sheet", "paper worksheet"),
                    ("sheet_again", "paper worksheet, repeated"),
                ],
                max_length=12,
            ),
        ),
    ]
