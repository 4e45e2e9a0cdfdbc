import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0001_initial"),
        ("sheets", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaignevent",
            name="rules_after",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="rules.release",
            ),
        ),
        migrations.AddField(
            model_name="campaignevent",
            name="rules_before",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="rules.release",
            ),
        ),
        migrations.AddField(
            model_name="campaignevent",
            name="undone",
            field=models.BooleanField(default=False),
        ),
    ]
