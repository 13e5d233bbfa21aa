from lobby.services import sweeps


def sweep_tables(now):
    """Only if beat would, so that every test of the sweep also tests its `has_work`."""
    if sweeps.has_work(now):
        sweeps.sweep_tables(now)
