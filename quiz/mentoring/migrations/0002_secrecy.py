import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def share_what_groups_have(apps: Apps, schema_editor: object) -> None:
    """The versions assigned, and the current one where a set shows it or its author mentors."""
    AnswerKey, Question = (apps.get_model("bank", name) for name in ("AnswerKey", "Question"))
    Item, Membership, SetItem, Share = (
        apps.get_model("mentoring", name) for name in ("Item", "Membership", "SetItem", "Share")
    )
    assigned = Item.objects.filter(question__origin="written")
    given = set(assigned.values_list("assignment__group", "key"))
    in_sets = SetItem.objects.filter(question__origin="written")
    following = set(in_sets.values_list("set__group", "question"))
    seats = Membership.objects.filter(role="mentor", status="active")
    mentoring = set(seats.values_list("group", "user"))
    columns = ("assignment__group", "question", "question__author")
    for group, question, author in assigned.values_list(*columns):
        if (group, author) in mentoring:
            following.add((group, question))
    for group, pk in following:
        question = Question.objects.get(pk=pk)
        keys = AnswerKey.objects.filter(version=question.version_id).values_list("pk", flat=True)
        given.add((group, question.key_id or keys.last()))
    Share.objects.bulk_create(Share(group_id=group, key_id=key) for group, key in given if key)


class Migration(migrations.Migration):
    dependencies = [
        ("bank", "0001_initial"),
        ("mentoring", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="erased_sittings",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="release",
            field=models.CharField(
                choices=[
                    ("due", "After the due date"),
                    ("submission", "As soon as they hand it in"),
                ],
                default="due",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="mentoring.group",
                    ),
                ),
                (
                    "key",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="bank.answerkey",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "key"), name="one_share_a_key")
                ],
            },
        ),
        migrations.RunPython(share_what_groups_have, migrations.RunPython.noop),
    ]
