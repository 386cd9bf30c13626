import pytest

CORE = ("tests/evalcore/", "evalcore/", "docs/")


def pytest_collection_modifyitems(items):
    """In the core's tests and examples a warning is an error, unless a mark allows it."""
    for item in items:
        if item.nodeid.startswith(CORE):
            allowed = [rule for mark in item.iter_markers("filterwarnings") for rule in mark.args]
            item.add_marker(pytest.mark.filterwarnings("error", *allowed))
