"""An error in one process reaches the operator by way of another."""

from contextlib import ExitStack

import psycopg

from tests.dominoes_site.deployment.commands import dominoes, succeeded
from tests.support.mail_server import MailServer
from tests.support.matches import PASSWORD
from tests.support.programs import start_together, wait_until
from tests.support.site import Site


def test_a_page_that_fails_is_mailed_by_the_worker_and_shown_in_the_admin(
    postgres, empty_database, redis
):
    url = postgres.url(empty_database)
    with ExitStack() as stack:
        mail_server = stack.enter_context(MailServer())
        mail_server.work()
        shared = {"DATABASE_URL": url, "REDIS_URL": redis.url, "EMAIL_URL": mail_server.url}
        web = stack.push(Site("--only", "web", **shared))
        start_together([web, stack.push(Site("--only", "beat", "chores", **shared))])
        owner = ["--noinput", "--username=owner", "--email=owner@example.org"]
        succeeded(dominoes("createsuperuser", *owner, DJANGO_SUPERUSER_PASSWORD=PASSWORD, **shared))

        with web.browser() as browser, psycopg.connect(url, autocommit=True) as database:
            browser.post("/accounts/login/", data={"login": "owner", "password": PASSWORD})
            database.execute("DROP TABLE moderation_report CASCADE")
            assert browser.get("/admin/moderation/report/").status_code == 500
            [mail] = wait_until(
                lambda: [one for one in mail_server.inbox if "errors" in one["Subject"]], "the mail"
            )
            page = browser.get("/admin/").text
    assert mail["To"] == "owner@example.org"
    for text in (mail.get_content(), page):
        assert "ProgrammingError in django.request: 1 time," in text
    assert "mail goes to owner." in page
