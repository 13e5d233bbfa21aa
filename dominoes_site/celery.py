"""The Celery app, as `celery -A dominoes_site` finds it."""

from dominoes_site.workers.queues import create_app

app = create_app(set_as_current=True)
app.set_default()
