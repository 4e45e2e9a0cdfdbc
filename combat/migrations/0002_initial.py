import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("combat", "0001_initial"),
        ("sheets", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="combatant",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.character"
            ),
        ),
        migrations.AddField(
            model_name="encounter",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="encounters", to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="combatant",
            name="encounter",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="combatants",
                to="combat.encounter",
            ),
        ),
        migrations.CreateModel(
            name="LoggedAttack",
            fields=[
                (
                    "roll",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="attack",
                        serialize=False,
                        to="combat.loggedroll",
                    ),
                ),
                ("weapon", models.CharField(max_length=100)),
                ("targets", models.JSONField(help_text="Each one's id and name. Empty for a typed defense.")),
                ("options", models.JSONField()),
                ("choices", models.JSONField(help_text="The options that were not the default, in words.")),
                ("steps", models.JSONField()),
                ("hit", models.BooleanField()),
                ("consequences", models.JSONField()),
                ("dismissed", models.BooleanField(default=False)),
                ("applied", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="loggedroll",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="sheets.campaign",
            ),
        ),
        migrations.AddField(
            model_name="loggedroll",
            name="character",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="sheets.character"
            ),
        ),
        migrations.AddField(
            model_name="loggedroll",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="revelation",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.campaign"
            ),
        ),
        migrations.AddField(
            model_name="revelation",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sheets.character"
            ),
        ),
        migrations.AddField(
            model_name="step",
            name="encounter",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="combat.encounter"
            ),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.UniqueConstraint(fields=("encounter", "character"), name="one_place_in_a_fight"),
        ),
        migrations.AddField(
            model_name="loggedattack",
            name="change",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="sheets.change"
            ),
        ),
        migrations.AddIndex(
            model_name="loggedroll",
            index=models.Index(fields=["campaign", "-id"], name="latest_rolls"),
        ),
        migrations.AddConstraint(
            model_name="loggedroll",
            constraint=models.UniqueConstraint(fields=("user", "request_id"), name="one_roll_for_a_request"),
        ),
        migrations.AddConstraint(
            model_name="revelation",
            constraint=models.UniqueConstraint(fields=("campaign", "character"), name="revealed_once"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("encounter", "number"), name="one_step_for_a_number"),
        ),
    ]
