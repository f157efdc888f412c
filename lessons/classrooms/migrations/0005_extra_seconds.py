from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("classrooms", "0004_seats_and_namesakes")]

    operations = [
        migrations.AddField(
            "pupil",
            "extra_seconds",
            models.PositiveSmallIntegerField("extra seconds to recall", default=0),
        )
    ]
