import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_sign_in_tries"),
    ]

    operations = [
        migrations.CreateModel(
            name="School",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(blank=True, max_length=120, verbose_name="name of the school"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="teacher",
            name="role",
            field=models.CharField(
                choices=[("teacher", "Teacher"), ("head", "Head"), ("parent", "Parent")],
                default="teacher",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="teacher",
            name="school",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="teachers",
                to="accounts.school",
            ),
        ),
    ]
