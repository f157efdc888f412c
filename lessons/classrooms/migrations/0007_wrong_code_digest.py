from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0006_the_days_plan"),
    ]

    operations = [
        migrations.AddField(
            model_name="wrongcode",
            name="digest",
            field=models.CharField(blank=True, max_length=64, null=True, unique=True),
        ),
    ]
