from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone


def start_clocks_when_dealt(apps: Apps, schema_editor: object) -> None:
    apps.get_model("review", "MockExam").objects.update(started_at=models.F("created_at"))


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]

    operations = [
        migrations.RenameField("mockexam", "finished_at", "submitted_at"),
        migrations.AlterField(
            "mockexam", "submitted_at", models.DateTimeField(blank=True, null=True)
        ),
        migrations.AddField("mockexam", "started_at", models.DateTimeField(default=timezone.now)),
        migrations.AddField("mockexam", "stamps", models.JSONField(blank=True, default=dict)),
        migrations.RunPython(start_clocks_when_dealt, migrations.RunPython.noop),
    ]
