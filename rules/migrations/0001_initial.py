import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Release",
            fields=[
                ("id", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("ruleset", models.CharField(max_length=100)),
                ("homebrew", models.BooleanField(default=False)),
                ("content", models.TextField(help_text="JSON, as text, so that both databases keep its order.")),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "base",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.release"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pack",
            fields=[
                ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                ("data", models.JSONField(default=dict)),
                (
                    "files_digest",
                    models.CharField(default="", help_text="Of the folder that it was loaded from.", max_length=64),
                ),
                (
                    "base",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.pack"
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.release"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=50)),
                ("key", models.CharField(max_length=100)),
                ("name", models.CharField(default="", max_length=200)),
                ("data", models.JSONField(default=dict)),
                (
                    "pack",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="rules.pack"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "constraints": [models.UniqueConstraint(fields=("pack", "kind", "key"), name="one_entry_for_a_key")],
            },
        ),
    ]
