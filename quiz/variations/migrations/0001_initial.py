import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bank", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Shelf",
            fields=[
                ("role", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("profiles", models.TextField()),
                ("stamp", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Variation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("concept", models.SlugField(db_index=False, max_length=80)),
                ("seed", models.PositiveIntegerField()),
                ("deciding", models.JSONField()),
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="variation",
                        to="bank.question",
                    ),
                ),
            ],
        ),
    ]
