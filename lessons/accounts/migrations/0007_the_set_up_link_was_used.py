from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_the_used_link(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    if apps.get_model("accounts", "Teacher").objects.using(alias).exists():
        apps.get_model("accounts", "SetUp").objects.using(alias).create()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_email_and_set_ups")]

    operations = [migrations.RunPython(note_the_used_link, migrations.RunPython.noop)]
