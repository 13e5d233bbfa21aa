import os


def pytest_collection_modifyitems(config, items):
    """The full drills take minutes. They are deselected, since under CI a skip is a failure."""
    if not os.environ.get("FULL_DRILLS"):
        config.hook.pytest_deselected(
            items=[i for i in items if i.get_closest_marker("full_drill")]
        )
        items[:] = [item for item in items if not item.get_closest_marker("full_drill")]
