from django.db import migrations, models

FORMS = ("pick", "verdict", "select", "number", "size", "cost", "order", "division")


class Migration(migrations.Migration):
    dependencies = [("bank", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="version",
            name="form",
            field=models.CharField(choices=[(form, form) for form in FORMS], max_length=10),
        ),
    ]
