from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Q
from django.utils import timezone


def keep_released_results(apps: Apps, schema_editor: object) -> None:
    """Nothing recorded who had looked, so everyone who could have is taken to have."""
    now = timezone.now()
    overdue = Q(assignment__due_at__lte=now) & ~Q(extended_to__gt=now)
    handed_in = apps.get_model("mentoring", "Paper").objects.exclude(submitted_at=None)
    handed_in.filter(Q(assignment__release="submission") | overdue).update(result_seen=True)


class Migration(migrations.Migration):
    dependencies = [("mentoring", "0003_upholding")]

    operations = [
        migrations.AddField("paper", "result_seen", models.BooleanField(default=False)),
        migrations.AddField("paper", "stamps", models.JSONField(blank=True, default=dict)),
        migrations.RunPython(keep_released_results, migrations.RunPython.noop),
    ]
