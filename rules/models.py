"""Rulesets in the database: packs and entries as loaded, and the releases that are published from them."""

from django.db import models


class Release(models.Model):
    """One pack, frozen, over the release below it. Its id is a digest of both, so it never changes."""

    id = models.CharField(primary_key=True, max_length=20)
    ruleset = models.CharField(max_length=100)
    base = models.ForeignKey("self", null=True, on_delete=models.PROTECT, related_name="+")
    homebrew = models.BooleanField(default=False)
    content = models.TextField(help_text="JSON, as text, so that both databases keep its order.")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.ruleset} {self.id}"


class Pack(models.Model):
    key = models.CharField(primary_key=True, max_length=100)
    name = models.CharField(max_length=200)
    base = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")
    data = models.JSONField(default=dict)
    release = models.ForeignKey(Release, null=True, on_delete=models.PROTECT, related_name="+")
    files_digest = models.CharField(max_length=64, default="", help_text="Of the folder that it was loaded from.")

    def __str__(self) -> str:
        return self.name


class EntryManager(models.Manager["Entry"]):
    def get_by_natural_key(self, pack: str, kind: str, key: str) -> "Entry":
        return self.get(pack=pack, kind=kind, key=key)


class Entry(models.Model):
    pack = models.ForeignKey(Pack, on_delete=models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=50)
    key = models.CharField(max_length=100)
    name = models.CharField(max_length=200, default="")
    data = models.JSONField(default=dict)

    objects = EntryManager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["pack", "kind", "key"], name="one_entry_for_a_key")]

    def __str__(self) -> str:
        return f"{self.kind}.{self.key}"

    def natural_key(self) -> tuple[str, str, str]:
        return self.pack_id, self.kind, self.key
