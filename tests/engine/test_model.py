import io
from random import Random

import numpy as np
import pytest

from formfill.engine import model as model_module
from formfill.engine.model import DamagedModelError, Model
from formfill.engine.storage import pack, unpack
from tests.engine.helpers import BIKE, bikes, counted, shop, suggest

TEXTS = [example.text for example in bikes(4, seed=7)]


def answers(model):
    return [suggest(BIKE, text, model=model) for text in TEXTS]


@pytest.mark.parametrize("stage", ["blank", "rows", "pastes"])
def test_a_stored_model_gives_the_same_answers(stage):
    model = shop(stage)
    restored = Model.from_bytes(model.to_bytes())
    assert answers(restored) == answers(model)
    assert (restored.evidence.rows, restored.accuracy) == (model.evidence.rows, model.accuracy)
    assert restored.to_bytes() == model.to_bytes()


def test_new_evidence_leaves_the_old_model_as_it_was():
    model = shop("pastes")
    before = answers(model)
    changed = model.with_evidence(counted(BIKE, [{"seller": "Leeds"}] * 9))
    assert answers(changed) != before
    assert answers(model) == before


def lone_array():
    buffer = io.BytesIO()
    np.save(buffer, np.zeros(3))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "data",
    [b"", b"no model", b"PK\x03\x04", pack({}, {}), lone_array()],
    ids=["empty", "text", "zip", "bare", "array"],
)
def test_other_bytes_are_damage(data):
    with pytest.raises(DamagedModelError):
        Model.from_bytes(data)


def test_a_model_that_was_cut_short_or_changed_is_damaged_or_unharmed():
    data, chance = Model().to_bytes(), Random(0)
    # The archive's directory, at its end, has no checksum.
    for at in [*chance.sample(range(len(data)), 60), *range(len(data) - 160, len(data))]:
        with pytest.raises(DamagedModelError):
            Model.from_bytes(data[:at])
        try:
            restored = Model.from_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        except DamagedModelError:
            continue
        assert restored.to_bytes() == data


def test_a_format_from_a_later_release_is_named():
    facts, arrays = unpack(Model().to_bytes())
    later = model_module.FORMAT_VERSION + 1
    with pytest.raises(DamagedModelError, match=f"Format {later} is not known"):
        Model.from_bytes(pack(facts | {"format": later}, arrays))
