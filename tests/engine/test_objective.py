from dataclasses import replace

import numpy as np
import pytest

from formfill.engine import built_in
from formfill.engine.design import Part
from formfill.engine.lessons import Lesson
from formfill.engine.model import site_lineages
from formfill.engine.objective import Objective
from formfill.engine.profile import Profile
from formfill.engine.schema import Kind
from formfill.engine.training import PENALTIES
from tests.engine.helpers import BIKE, bikes, counted, field, form

WEIGHTS = np.linspace(0.3, 1, 8)


@pytest.fixture(scope="module")
def objective():
    """Over texts with a list, a long text, a field of which nothing is known and one that nobody reviewed."""
    schema = form(*BIKE.fields, field("tags", many=True), field("notes", Kind.LONG_TEXT))
    more = {"tags": ("bell", "rack"), "notes": "Comes with bell, rack"}
    examples = [
        replace(one, text=f"{one.text}\n{more['notes']}", values=one.values | more) for one in bikes(8)
    ]
    examples[0] = replace(examples[0], values={"price": examples[0].values["price"]})
    examples[1] = replace(examples[1], unreviewed=frozenset({"seller"}))
    profile = Profile(schema)
    base = built_in.scorer(profile.lineages)
    lesson = Lesson(profile, counted(schema, [example.values for example in examples]), examples)
    lesson.look(base)
    return Objective(
        [Part(lesson, np.arange(profile.size), np.arange(8))], site_lineages(profile), PENALTIES, base
    )


def test_the_gradient_agrees_with_finite_differences(objective):
    chance, step = np.random.default_rng(0), 1e-4
    point = chance.normal(0, 0.01, len(objective.penalties))
    gradient = objective(point, WEIGHTS)[1]
    # Features come first; the steps and the scales are at the end.
    pull = np.abs(gradient - objective.penalties * point)
    chosen = [
        *pull.argsort()[-15:],
        *chance.integers(len(point), size=15),
        *range(len(point) - 40, len(point)),
    ]
    for direction in [
        *(np.arange(len(point)) == index for index in chosen),
        chance.normal(0, 0.1, len(point)),
    ]:
        higher, lower = (objective(point + sign * step * direction, WEIGHTS)[0] for sign in (1, -1))
        assert (higher - lower) / (2 * step) == pytest.approx(gradient @ direction, rel=2e-3, abs=1e-4)


def test_texts_of_no_weight_teach_nothing(objective):
    loss, gradient = objective(objective.parameters(None), np.zeros(8))
    assert (loss, np.abs(gradient).max()) == (0, 0)


def test_fitting_lowers_the_loss_and_its_weights_can_be_resumed(objective):
    start = objective.parameters(None)
    fitted = objective.fit(WEIGHTS, start, 20)
    assert 0 < objective(fitted, WEIGHTS)[0] < objective(start, WEIGHTS)[0] / 2
    assert objective.parameters(objective.weights(fitted)) == pytest.approx(fitted, abs=1e-6)
