from django.conf import settings
from django.core.mail import EmailMessage
from django.db import models
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _


class Mail(models.Model):
    """One that has still to go. It may hold a secret link, so it is deleted once it has gone."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="outbox")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    #: The same at every try, so that a mailbox can drop a second copy.
    message_id = models.TextField()
    headers = models.JSONField(default=dict, db_default={})
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Mail {self.pk}"

    def as_message(self) -> EmailMessage:
        headers = {"Message-ID": self.message_id, **self.headers}
        return EmailMessage(self.subject, self.body, to=[self.address], headers=headers)


class Kind(models.TextChoices):
    """What a push tells of. Each has a switch, with this label, or for `WAITING` one a game."""

    TURN = "turn", _("It is my turn at a table with no clock")
    TABLE = "table", _("My table has started")
    CHALLENGE = "challenge", _("Someone challenges or invites me")
    TOURNAMENT = "tournament", _("My round of a tournament is ready")
    RESULT = "result", _("My match or tournament has ended")
    LAPSING = "lapsing", _("My match is about to lapse")
    WAITING = "waiting", _("Notify me, once an hour at most, when a rated table waits for")


class Subscription(models.Model):
    """A browser that takes pushes. Its endpoint and its keys are secrets."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    #: The key of its session.
    browser = models.CharField(max_length=32, db_index=True)
    endpoint = models.CharField(max_length=2000, unique=True)
    #: The endpoint's origin, which is no secret.
    service = models.CharField(max_length=300)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    #: The browser's, for a guest or an account that has chosen none.
    language = models.CharField(max_length=15)
    subscribed_at = models.DateTimeField()
    #: Until when its service has asked to be left alone.
    paused_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class Push(models.Model):
    """One that has still to go to one browser."""

    #: With no constraint, or a subscription that ended just then would fail the move that pushes.
    #: A push that is left without one expires like any other.
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, related_name="pushes", db_constraint=False
    )
    kind = models.CharField(max_length=20)
    tag = models.CharField(max_length=100)
    url = models.TextField()
    title = models.TextField()
    body = models.TextField()
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Push {self.pk}"


class SiteKey(models.Model):
    """The one key that signs the site's pushes, to which every subscription is bound.

    It owes nothing to `SECRET_KEY`, and is kept with the subscriptions, so neither a new secret
    key nor a backup can part them.
    """

    pem = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The site's key"


def new_secret() -> str:
    return get_random_string(32)


class Switches(models.Model):
    """What someone wants to be told. Without a row, that is every push about their own play."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="switches"
    )
    #: Each `Kind` that is switched off.
    muted = models.JSONField(default=list)
    #: The games in which they want to hear of a rated table that waits, and when they last did.
    alert_games = models.JSONField(default=list)
    alerted_at = models.DateTimeField(null=True)
    daily_mail = models.BooleanField(default=False)
    mailed_at = models.DateTimeField(null=True)
    #: The address at which they use the site, which a mail's links need and no setting holds.
    site = models.CharField(max_length=300, blank=True)
    #: Of the link that stops the daily mail.
    secret = models.CharField(max_length=32, unique=True, default=new_secret)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Switches {self.pk}"
