"""Mail is in the language of whoever receives it."""

import pytest
from django.test import Client

from dominoes_site.moderation import actions
from tests.support.accounts import sign_in, sign_up
from tests.support.matches import make_user
from tests.support.moderation import decision

pytestmark = pytest.mark.django_db(transaction=True)

SPANISH = {"Accept-Language": "es"}


def test_a_confirmation_is_in_the_language_of_the_form(mailoutbox):
    sign_up(Client(headers=SPANISH), "marta", "marta@example.com")
    [mail] = mailoutbox
    assert mail.subject == "[Dominoes] Confirma tu dirección de correo"
    assert "Te escribimos porque marta" in mail.body


@pytest.mark.parametrize(
    ("chosen", "words"), [("pt-br", "redefinir a senha"), ("", "restablecer la contraseña")]
)
def test_a_reset_link_is_in_the_accounts_language_or_else_the_forms(mailoutbox, chosen, words):
    user = make_user(email="marta@example.com", language=chosen)
    Client(headers=SPANISH).post("/accounts/password/reset/", {"email": user.email})
    [mail] = mailoutbox
    assert words in mail.body


def test_a_moderators_notice_is_in_the_language_of_the_last_sign_in(mailoutbox):
    user = make_user(email="marta@example.com")
    sign_in(Client(headers=SPANISH), user.username)
    user.refresh_from_db()
    actions.rename(user, "marta", decision())
    assert mailoutbox[-1].body.endswith("entra como: marta")
