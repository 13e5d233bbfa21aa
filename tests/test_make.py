"""`make test` says so when its second pass did not run."""

import os
import subprocess

import pytest

from tests.support.programs import ROOT, require_program

pytestmark = pytest.mark.slow


def run_pass(index, **variables):
    """One command of the recipe, told only to collect this file, lest it run the whole suite."""
    dry_run = [require_program("make"), "--dry-run", "--silent", "--old-file=test-tools", "test"]
    commands = subprocess.check_output(dry_run, cwd=ROOT, env={}, text=True).splitlines()
    harmless = {"PYTEST_ADDOPTS": f"--collect-only {__file__}"}
    done = subprocess.run(
        commands[index],
        shell=True,
        cwd=ROOT,
        env=os.environ | harmless | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return done.returncode, done.stdout.splitlines()[-1]


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_missing_servers_are_its_last_words_and_fail_it_in_ci(tmp_path, ci, status):
    assert run_pass(1, PATH=str(tmp_path), CI=ci) == (
        status,
        "Exit: The tests did NOT run on PostgreSQL, as that needs PostgreSQL and Redis installed.",
    )


def test_a_first_pass_that_fails_says_that_there_was_no_second():
    assert run_pass(0, PYTEST_ADDOPTS="--no-such-flag") == (
        1,
        "The tests did NOT run on PostgreSQL, as they failed on SQLite.",
    )
