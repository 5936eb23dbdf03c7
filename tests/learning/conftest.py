import pytest

from formfill.engine import training
from formfill.engine.model import Model


@pytest.fixture
def trainings(monkeypatch):
    """Each call of the engine's training, which is skipped: the model gets the counts only."""
    calls = []

    def train(schema, evidence, rows, examples, start=None, progress=None):
        calls.append({"rows": evidence.rows, "examples": [e.text for e in examples], "clean": start is None})
        progress("training", 0.5)
        return Model().with_evidence(evidence)

    monkeypatch.setattr(training, "train", train)
    return calls
