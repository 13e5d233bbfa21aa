import pytest

from tests.support.matches import make_user
from tests.support.moderation import client_of, make_moderator


@pytest.fixture
def ann(db):
    return make_user("ann", email="ann@example.com")


@pytest.fixture
def bob(db):
    return make_user("bob")


@pytest.fixture
def moderator(db):
    return make_moderator("mod")


@pytest.fixture
def desk(moderator):
    """The moderator's browser."""
    return client_of(moderator)


@pytest.fixture
def owner(db):
    return make_user("owner", is_staff=True, is_superuser=True)
