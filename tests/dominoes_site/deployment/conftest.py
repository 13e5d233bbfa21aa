import secrets

import psycopg
import pytest


@pytest.fixture
def empty_database(postgres):
    """Its name."""
    name = f"empty_{secrets.token_hex(4)}"
    with psycopg.connect(postgres.url(), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return name
