from django.db import models


class LastSweep(models.Model):
    """The one row in which the sweep leaves word for the web processes."""

    at = models.DateTimeField()
    backup_failure = models.TextField(blank=True)
    backup_failed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The last sweep"


class ErrorCount(models.Model):
    """How often one kind of error was logged in one hour. It holds nothing of their messages."""

    kind = models.CharField(max_length=200)
    hour = models.DateTimeField()
    times = models.PositiveBigIntegerField(default=0)
    last_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["kind", "hour"], name="one_count_an_hour")]

    def __str__(self) -> str:
        return self.kind


class Alarm(models.Model):
    """The last mail about one check."""

    check_name = models.CharField(max_length=50, primary_key=True)
    mailed_at = models.DateTimeField()
    #: Whether the check has been wrong ever since.
    is_standing = models.BooleanField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.check_name
