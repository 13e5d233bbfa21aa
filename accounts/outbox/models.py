from django.conf import settings
from django.core.mail import EmailMessage
from django.db import models


class Mail(models.Model):
    """One that has still to go. It may hold a secret link, so it is deleted once it has gone."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="outbox")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    #: The same at every try, so that a mailbox can drop a second copy.
    message_id = models.TextField()
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Mail {self.pk}"

    def as_message(self) -> EmailMessage:
        headers = {"Message-ID": self.message_id}
        return EmailMessage(self.subject, self.body, to=[self.address], headers=headers)
