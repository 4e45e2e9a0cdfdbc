from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0002_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="loggedattack",
            name="defense",
            field=models.JSONField(default=dict, help_text="The typed numbers of a target that has no sheet."),
        ),
    ]
