from itertools import groupby

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from lessons.classrooms.short_names import tell_apart


def tell_classmates_apart(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    pupils = apps.get_model("classrooms", "Pupil").objects.using(schema_editor.connection.alias)
    present = list(pupils.filter(is_archived=False).order_by("classroom_id", "pk"))
    for _classroom, classmates in groupby(present, lambda pupil: pupil.classroom_id):
        tell_apart(list(classmates))
    changed = [pupil for pupil in present if pupil.family_letters > 1 or pupil.namesake_number]
    pupils.bulk_update(changed, ["family_letters", "namesake_number"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0007_wrong_code_digest"),
    ]

    operations = [
        migrations.AddField(
            model_name="classroom",
            name="carried_over_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="pupil",
            name="family_letters",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="pupil",
            name="namesake_number",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.RunPython(tell_classmates_apart, migrations.RunPython.noop),
    ]
