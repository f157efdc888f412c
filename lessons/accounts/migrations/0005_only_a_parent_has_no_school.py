from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_one_school")]

    operations = [
        migrations.AddConstraint(
            model_name="teacher",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("role", "parent"), ("school", None)),
                    models.Q(
                        models.Q(("role", "parent"), _negated=True), ("school__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="only_a_parent_has_no_school",
            ),
        ),
    ]
