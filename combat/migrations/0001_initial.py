import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Combatant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "rolls",
                    models.JSONField(default=list, help_text="Its initiative, and then the rolls that broke its ties."),
                ),
                ("hidden", models.BooleanField(default=False)),
                (
                    "extra",
                    models.BooleanField(default=False, help_text="Made for this encounter, and deleted as it ends."),
                ),
                (
                    "left",
                    models.BooleanField(
                        default=False, help_text="It keeps its place, where other effects may still expire."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                (
                    "round",
                    models.PositiveIntegerField(default=0, help_text="0 while the GM prepares it, unseen by players."),
                ),
                (
                    "turn",
                    models.CharField(default="", help_text="The id of the character whose turn it is.", max_length=36),
                ),
                ("step", models.PositiveIntegerField(default=0, help_text="How many steps can be taken back.")),
                (
                    "clocks",
                    models.JSONField(default=dict, help_text="For each timed effect, the turn that it counts from."),
                ),
                (
                    "requests",
                    models.JSONField(default=list, help_text="The latest request ids, by which a repeat is known."),
                ),
                ("revision", models.PositiveIntegerField(default=1)),
                ("ended", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="LoggedRoll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("request_id", models.UUIDField(default=uuid.uuid4)),
                ("name", models.CharField(default="", help_text="The character's name at the time.", max_length=200)),
                ("result", models.JSONField(help_text="A `combat.dice.Rolled`.")),
                ("private", models.BooleanField(default=False, help_text="For the GMs and whoever rolled.")),
                (
                    "veiled",
                    models.BooleanField(
                        default=False, help_text="Players see its total, but not an NPC's dice and bonus."
                    ),
                ),
                ("typed", models.BooleanField(default=False, help_text="Rolled with real dice.")),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Revelation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("before", models.JSONField(help_text="The encounter's round, turn and clocks.")),
                (
                    "changes",
                    models.JSONField(default=list, help_text="The ids of the changes that it made to characters."),
                ),
                ("said", models.JSONField(default=dict, help_text="What happened to each character, in words.")),
            ],
        ),
    ]
