"""Hashing a password takes long enough for another request to get in between."""

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains

from accounts.models import User
from tests.support.accounts import sign_up
from tests.support.matches import PASSWORD, make_user
from tests.support.moderation import client_of


@pytest.fixture
def during_hashing(monkeypatch):
    def arrange(other_request):
        set_password = User.set_password

        def overtaken(user, password):
            monkeypatch.setattr(User, "set_password", set_password)
            other_request()
            set_password(user, password)

        monkeypatch.setattr(User, "set_password", overtaken)

    return arrange


@pytest.mark.django_db(transaction=True)
def test_losing_a_race_for_a_name_is_a_form_error(client, during_hashing):
    during_hashing(lambda: sign_up(Client(), "ANN", password="someone else's"))
    form = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    assertContains(client.post("/accounts/signup/", form), "already exists")
    assert User.objects.get().username == "ANN"


@pytest.mark.django_db
def test_changing_a_password_undoes_no_ban_or_result(client, during_hashing):
    ann, new = make_user(), "another long chain"
    client.force_login(ann)
    during_hashing(lambda: User.objects.update(banned_at=timezone.now(), losses=1))
    form = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    client.post("/accounts/password/change/", form)
    ann.refresh_from_db()
    assert (ann.check_password(new), ann.is_banned(timezone.now()), ann.losses) == (True, True, 1)


@pytest.mark.django_db(transaction=True)
def test_a_sign_up_that_races_itself_ends_signed_in(client, during_hashing):
    during_hashing(lambda: sign_up(Client(), "ann", "ann@example.com"))
    assert sign_up(client, "ann", "ann@example.com").url == "/lobby/"
    assert get_user(client) == User.objects.get()


@pytest.mark.django_db
def test_a_change_of_password_that_races_itself_signs_neither_out(during_hashing):
    ann, new = make_user(), "another long chain"
    first, second = client_of(ann), client_of(ann)
    form = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    during_hashing(lambda: second.post("/accounts/password/change/", form))
    first.post("/accounts/password/change/", form)
    assert get_user(first) == get_user(second) == ann
