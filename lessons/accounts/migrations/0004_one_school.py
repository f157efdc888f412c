from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def gather_into_one_school(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Every teacher so far came by a chain of invitations from the first, who becomes the head."""
    alias = schema_editor.connection.alias
    teachers = apps.get_model("accounts", "Teacher").objects.using(alias)
    if first := teachers.order_by("-is_first", "pk").first():
        teachers.update(school=apps.get_model("accounts", "School").objects.using(alias).create())
        teachers.filter(pk=first.pk).update(role="head")


class Migration(migrations.Migration):
    # Apart, since PostgreSQL alters no table in the transaction that has changed its foreign keys.
    dependencies = [("accounts", "0003_schools_and_roles")]

    operations = [migrations.RunPython(gather_into_one_school, migrations.RunPython.noop)]
