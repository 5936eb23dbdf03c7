import pytest

from formfill import registry
from formfill.learning import listening, subjects
from formfill.memory import memory


@pytest.fixture(autouse=True)
def _fresh_process():
    """No test meets a model that another loaded, or a class that another defined."""
    yield
    memory.clear()
    for entry in registry.entries():
        if "<locals>" in entry.origin:
            del registry._entries[entry.origin]
    subjects.subjects.cache_clear()
    listening._subjects_of.cache_clear()
