import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bank", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="MockExam",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("guest", models.UUIDField(db_index=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("minutes", models.PositiveSmallIntegerField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("size", models.PositiveSmallIntegerField()),
                ("right", models.PositiveSmallIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="MockQuestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("token", models.UUIDField(default=uuid.uuid4)),
                ("met_before", models.BooleanField(default=False)),
                ("answer", models.JSONField(default=list)),
                ("guessed", models.BooleanField(default=False)),
                (
                    "exam",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="review.mockexam",
                    ),
                ),
                (
                    "key",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="bank.answerkey",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="ExamDate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("guest", models.UUIDField(db_index=True, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("day", models.DateField()),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("user__isnull", True), ("guest__isnull", True), _connector="XOR"
                        ),
                        name="review_examdate_has_one_owner",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="mockexam",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("user__isnull", True), ("guest__isnull", True), _connector="XOR"
                ),
                name="review_mockexam_has_one_owner",
            ),
        ),
        migrations.AddConstraint(
            model_name="mockquestion",
            constraint=models.UniqueConstraint(
                fields=("exam", "number"), name="one_mock_question_a_number"
            ),
        ),
    ]
