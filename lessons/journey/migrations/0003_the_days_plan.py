from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journey", "0002_rounds"),
    ]

    operations = [
        migrations.AddField(
            model_name="sitting",
            name="calls",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sitting",
            name="is_eased",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sitting",
            name="misses",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sitting",
            name="planned",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sitting",
            name="seconds",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sitting",
            name="step",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AlterField(
            model_name="sitting",
            name="kind",
            field=models.CharField(max_length=10),
        ),
    ]
