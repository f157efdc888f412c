from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0014_a_childs_own_age_and_time"),
    ]

    operations = [
        migrations.AddField(
            model_name="pupil",
            name="last_in_class",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="pupil",
            name="seconds_out_of_class",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
