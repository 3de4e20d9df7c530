from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("variations", "0001_initial")]

    operations = [migrations.RenameField("shelf", "role", "use")]
