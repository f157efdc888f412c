from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0004_imposed_hints"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="most_calls",
            field=models.PositiveSmallIntegerField(null=True),
        ),
    ]
