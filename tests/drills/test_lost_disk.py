import shutil
from datetime import UTC, datetime
from signal import SIGKILL

from tests.dominoes_site.deployment.commands import dominoes, succeeded
from tests.drills.survivors import matches_that_must_survive
from tests.support.programs import wait_until
from tests.support.site import Site


def test_the_sites_own_last_backup_is_restored_into_an_empty_folder_and_play_goes_on(tmp_path):
    lost, empty = tmp_path / "lost", tmp_path / "empty"
    (lost / "backups").mkdir(parents=True)
    empty.mkdir()
    # While this is there the site takes none, so its own will hold the matches.
    todays = lost / "backups" / f"dominoes-{datetime.now(UTC):%Y%m%dT%H%M%SZ}-daily.backup"
    todays.touch()

    # No SECRET_KEY, so the players' sessions hang on the key in the backup.
    with Site(DOMINOES_HOME=lost, SECRET_KEY="") as site, matches_that_must_survive(site):
        old = todays.rename(todays.with_name("dominoes-20200101T000000Z-daily.backup"))
        [last] = wait_until(lambda: set(lost.glob("backups/*.backup")) - {old}, "the day's backup")
        site.stop(SIGKILL)
        copy = shutil.copy(last, tmp_path)
        shutil.rmtree(lost)
        site.variables["DOMINOES_HOME"] = empty
        succeeded(dominoes("restore", copy, **site.environment()))
