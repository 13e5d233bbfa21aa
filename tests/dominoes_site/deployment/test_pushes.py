"""A real site's pushes outlast a service that hangs, a kill, and a move to a backup."""

from signal import SIGKILL, SIGTERM

import pytest

from tests.dominoes_site.deployment.commands import dominoes, succeeded
from tests.support.mail_server import MailServer
from tests.support.matches import PASSWORD
from tests.support.programs import wait_until
from tests.support.push_service import HANG, PushService
from tests.support.site import Site

pytestmark = pytest.mark.slow


def sign_up(browser, name, email=""):
    form = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    assert browser.post("/accounts/signup/", data=form).status_code == 302


def test_a_push_that_hung_when_the_site_was_killed_goes_from_its_backup(tmp_path):
    with PushService() as service, MailServer() as mail_server:
        mail_server.work()
        variables = {"DOMINOES_PUSH_ORIGINS": service.origin, "EMAIL_URL": mail_server.url}
        with Site(**variables) as site, site.browser() as ann, site.browser() as bob:
            key = ann.get("/notifications/key/").json()["public_key"]
            sign_up(ann, "ann")
            sign_up(bob, "bob")
            phone = service.subscribe(ann)
            for _ in range(10):
                phone.answer(HANG)
            bob.post("/players/ann/challenge/", data={"game": "duel", "length": "quick"})
            wait_until(lambda: phone.requests, "a call to the silent service")
            with site.browser() as cat:
                sign_up(cat, "cat", "cat@example.org")
            wait_until(lambda: mail_server.inbox, "mail, while the service hangs")
            site.stop(SIGKILL)
            succeeded(dominoes("backup", tmp_path / "backup", DOMINOES_HOME=site.folder))
            log = site.log

        phone.answers.clear()
        succeeded(dominoes("restore", tmp_path / "backup", DOMINOES_HOME=tmp_path / "home"))
        with Site(DOMINOES_HOME=tmp_path / "home", **variables) as restored:
            [push] = wait_until(lambda: phone.inbox, "the push")
            assert push["title"] == "bob challenges you"
            assert phone.claims(key)
            restored.stop(SIGTERM)
            log += restored.log
        assert "Traceback" not in log
        assert "token" not in log
