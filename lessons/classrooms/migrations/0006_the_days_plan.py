from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0005_extra_seconds"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="counts",
            field=models.CharField(default="answers", max_length=12),
        ),
        migrations.AddField(
            model_name="assignment",
            name="minutes",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="assignment",
            name="practice_only",
            field=models.BooleanField(default=False, verbose_name="practice alone"),
        ),
        migrations.AddField(
            model_name="assignment",
            name="starts",
            field=models.DateField(blank=True, null=True, verbose_name="start date"),
        ),
        migrations.AddField(
            model_name="classroom",
            name="horde_opened",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="classroom",
            name="serpents_opened",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="goal",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="goal"),
        ),
    ]
