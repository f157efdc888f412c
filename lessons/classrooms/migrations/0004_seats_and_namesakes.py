from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from lessons.classrooms.names import same_key


def mark_namesakes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    pupils = apps.get_model("classrooms", "Pupil").objects.using(schema_editor.connection.alias)
    by_name = defaultdict(list)
    for pk, classroom, *name in pupils.values_list("pk", "classroom", "family_name", "given_name"):
        by_name[classroom, same_key(" ".join(name))].append(pk)
    for ids in by_name.values():
        if len(ids) > 1:
            pupils.filter(pk__in=ids).update(has_namesake=True)


class Migration(migrations.Migration):
    dependencies = [
        ("classrooms", "0003_wrong_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="pupil",
            name="has_namesake",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pupil",
            name="seated_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.RunPython(mark_namesakes, migrations.RunPython.noop),
    ]
