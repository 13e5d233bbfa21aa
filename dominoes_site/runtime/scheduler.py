"""Beat's scheduler."""

from contextlib import suppress
from typing import Any

from celery.beat import ScheduleEntry, Scheduler
from django.conf import settings
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from dominoes_site.runtime.redis_breaker import breaker_for

#: No tick joins a queue that is this long. A healthy `clocks` queue holds one or two.
LONGEST_QUEUE = 20


class ConsiderateScheduler(Scheduler):
    """Only a worker discards an expired tick, so without one they would pile up for ever."""

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        queue = self.app.amqp.router.route({}, str(entry.task))["queue"]
        # The breaker reports an outage once, and not at every tick.
        with suppress(RedisError, BrokerError), breaker_for(settings.REDIS_URL).guard():
            if producer.channel.queue_declare(queue.name).message_count < LONGEST_QUEUE:
                super().apply_entry(entry, producer)
