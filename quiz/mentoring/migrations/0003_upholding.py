import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bank", "0001_initial"),
        ("mentoring", "0002_secrecy"),
    ]

    operations = [
        migrations.AddField(
            model_name="dispute",
            name="upheld",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="UpheldAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chosen", models.JSONField()),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="upheld",
                        to="mentoring.item",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="bank.question",
                    ),
                ),
            ],
        ),
    ]
