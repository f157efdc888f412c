from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0012_erasures"),
    ]

    operations = [
        migrations.AddField(
            model_name="classroom",
            name="is_family",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="wrongcode",
            name="device",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="wrongcode",
            name="network",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
