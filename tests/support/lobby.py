from dominoes_site.workers import agenda
from lobby.services import sweeps


def sweep_tables(now):
    """Only if beat would, so that every test of the sweep also tests beat's question."""
    if agenda.TABLES.has_work(now):
        sweeps.sweep_tables(now)
