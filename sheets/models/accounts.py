"""Accounts, and the secrets that stand for them. Only a secret's digest is stored."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

LINK_LIFETIME = timedelta(days=7)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class User(AbstractUser):
    """The first account is the host's, and has `is_staff`."""


class Token(models.Model):
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str, read_only: bool = False) -> str:
        secret = f"sw_{new_secret()}"
        cls.objects.create(user=user, name=name, digest=digest_of(secret), read_only=read_only)
        return secret


class SignInLink(models.Model):
    """Works once. Without a user, it makes the first account."""

    user = models.ForeignKey(User, null=True, on_delete=models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Link for {self.user or 'the first account'}"

    @classmethod
    def issue(cls, user: User | None) -> str:
        """The new link's path. The user's earlier links stop working."""
        secret = new_secret()
        cls.objects.filter(user=user).delete()
        cls.objects.create(user=user, digest=digest_of(secret))
        return reverse("sign-in-link", args=[secret])

    @classmethod
    def matching(cls, secret: str) -> models.QuerySet["SignInLink"]:
        return cls.objects.filter(digest=digest_of(secret), created__gt=timezone.now() - LINK_LIFETIME)
