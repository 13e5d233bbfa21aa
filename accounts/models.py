from datetime import datetime, timedelta
from functools import lru_cache
from hashlib import sha256

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.urls import reverse
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts import emblems, guest_names, usernames


class User(AbstractUser):
    """An account or a guest. A closed account stays, inactive and anonymous, for its opponents."""

    username = models.CharField(
        _("username"),
        max_length=usernames.MAX_LENGTH,
        unique=True,
        validators=usernames.VALIDATORS,
        error_messages={"unique": _("A user with that username already exists.")},
    )
    is_guest = models.BooleanField(default=False, editable=False)
    #: A program plays it. See `docs/playing/accounts.md`.
    is_bot = models.BooleanField("bot", default=False, db_default=False, editable=False)
    guest_name = models.CharField(max_length=guest_names.MAX_LENGTH, blank=True, editable=False)
    #: The secret of the link by which a guest becomes themselves on another device.
    guest_link = models.CharField(max_length=32, null=True, blank=True, unique=True, editable=False)
    wins = models.PositiveIntegerField(default=0, editable=False)
    losses = models.PositiveIntegerField(default=0, editable=False)
    banned_at = models.DateTimeField(null=True, editable=False)
    banned_until = models.DateTimeField(null=True, editable=False, help_text="Empty is for good.")
    ban_reason = models.TextField(blank=True, editable=False)
    #: When their latest socket dropped without a closing frame, unless they have been back since.
    cut_off_at = models.DateTimeField(null=True, editable=False)
    #: These two are empty until they choose. See `emblem`.
    picture = models.CharField(max_length=10, default="", db_default="", editable=False)
    colour = models.CharField(max_length=10, default="", db_default="", editable=False)
    #: Their friends are not shown when they are on the site.
    hides_presence = models.BooleanField(default=False, db_default=False, editable=False)
    #: Empty until they pick one.
    language = models.CharField(max_length=15, default="", db_default="", editable=False)
    #: What their browser asked for when they last signed in, for mail that they did not ask for.
    browser_language = models.CharField(max_length=15, default="", db_default="", editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=_("A user with that username already exists."),
            )
        ]

    def __str__(self) -> str:
        return self.marked_name if self.is_bot and self.is_active else self.username

    def get_absolute_url(self) -> str:
        return _profile_url(self.username)

    @classmethod
    def named(cls, username: str) -> "models.QuerySet[User]":
        """The user of this name in any letter case. Unlike `iexact`, this can use the index."""
        if "\0" in username:  # PostgreSQL refuses even to look for it.
            return cls.objects.none()
        return cls.objects.filter(Exact(Lower("username"), username.lower()))

    @property
    def has_profile(self) -> bool:
        return self.is_active and not self.is_guest

    @property
    def guest_tag(self) -> str:
        return self.username[-4:].upper()

    @property
    def display_name(self) -> str:
        if self.guest_name:
            return self.guest_name
        if self.is_guest:
            return pgettext("of any gender", "Guest %(tag)s") % {"tag": self.guest_tag}
        return self.username if self.is_active else gettext("Closed account")

    @property
    def marked_name(self) -> str:
        """For a sentence, a mail or a notification, where there is no room for a `badge`."""
        name = self.display_name
        return gettext("%(name)s (bot)") % {"name": name} if self.is_bot else name

    @property
    def badge(self) -> str:
        """What goes beside a bot's name, or one that a guest typed, so that it misleads nobody."""
        if self.is_bot:
            return gettext("Bot")
        return pgettext("of any gender", "Guest") if self.guest_name else ""

    @property
    def emblem(self) -> emblems.Emblem:
        chosen = emblems.Emblem(self.picture, self.colour)
        return chosen if self.picture else emblems.default_for(self.pk)

    def is_banned(self, now: datetime) -> bool:
        return self.banned_at is not None and (self.banned_until is None or now < self.banned_until)

    def may_play(self, now: datetime) -> bool:
        is_shut_out = self.is_guest and settings.MEMBERS_ONLY
        return self.is_active and not is_shut_out and not self.is_banned(now)


@lru_cache(maxsize=4096)
def _profile_url(username: str) -> str:
    """Cached, since reversing two URLs costs as much as applying a move."""
    return reverse("profile", args=[username])


def under_a_ban(now: datetime) -> Q:
    """`User.is_banned`, as a filter."""
    return Q(banned_at__isnull=False) & (Q(banned_until=None) | Q(banned_until__gt=now))


class ReservedName(models.Model):
    """A name that a moderator took away, or that of an account which was closed under a ban."""

    #: Enough to know the name again, without keeping it to be read.
    digest = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField(null=True, help_text="Empty is for good.")

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def reserve(cls, username: str, until: datetime | None) -> None:
        cls.objects.update_or_create(digest=_digest(username), defaults={"until": until})

    @classmethod
    def release(cls, username: str) -> None:
        cls.objects.filter(digest=_digest(username)).delete()

    @classmethod
    def holds(cls, username: str, now: datetime) -> bool:
        return cls.objects.filter(digest=_digest(username)).exclude(until__lte=now).exists()


def _digest(username: str) -> str:
    return sha256(username.lower().encode()).hexdigest()


class RecoveryCode(models.Model):
    """What lets an account's owner choose a new password with no mail. See `accounts.recovery`."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Recovery code of {self.user}"


class Token(models.Model):
    """What lets a program act for an account. See `accounts.tokens`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Token {self.pk}"

    @property
    def session_key(self) -> str:
        """What its sockets go by. No real session's key has a dot."""
        return f"token.{self.pk}"


class Invitation(models.Model):
    """Admits one account to a site that is for members only. See `accounts.invitations`."""

    LASTS = timedelta(days=30)

    secret = models.CharField(max_length=32, unique=True)
    #: Whom it is for, as the moderator put it.
    note = models.CharField(max_length=100, blank=True)
    #: Null for one that was made from the command line.
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField()
    is_withdrawn = models.BooleanField(default=False)
    used_by = models.OneToOneField(User, models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = ["view", "add"]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    @property
    def path(self) -> str:
        return reverse("invitation", args=[self.secret])

    @property
    def expires_at(self) -> datetime:
        return self.created_at + self.LASTS


class Block(models.Model):
    """The two are never seated together, whichever of them asked."""

    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks_made")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocks_received")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="no_self_block"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class Follow(models.Model):
    """Two accounts that follow each other are friends."""

    follower = models.ForeignKey(User, models.CASCADE, related_name="follows_made")
    followed = models.ForeignKey(User, models.CASCADE, related_name="follows_received")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["follower", "followed"], name="one_follow_a_pair"),
            models.CheckConstraint(condition=~Q(follower=F("followed")), name="no_self_follow"),
        ]

    def __str__(self) -> str:
        return f"{self.follower} follows {self.followed}"
