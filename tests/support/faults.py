"""Start-up's refusal, in the tests' own process."""

from unittest import mock

import pytest

from dominoes_site.config import faults


def refusal_after(check, *arguments):
    """What start-up would say once this has run."""
    with mock.patch.object(faults, "_noted", []):
        check(*arguments)
        with pytest.raises(SystemExit) as refusal:
            faults.refuse_if_any()
    return refusal.value.code
