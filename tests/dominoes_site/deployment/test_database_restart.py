from tests.dominoes_site.deployment.commands import python, succeeded

QUERY_AFTER_A_RESTART = """
import django, psycopg
django.setup()
from django.db import connection

pool = connection.pool
pool.open()
for held in [pool.getconn() for _ in range(5)]:
    pool.putconn(held)
with psycopg.connect(**connection.get_connection_params()) as other:
    other.execute(
        "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
with connection.cursor() as cursor:
    print(*cursor.execute("SELECT 'answered'").fetchone())
"""


def test_a_process_whose_pooled_connections_all_died_loses_no_query(postgres, empty_database):
    result = python("-c", QUERY_AFTER_A_RESTART, DATABASE_URL=postgres.url(empty_database))
    assert succeeded(result) == "answered\n"
