import numpy as np
import pytest

from formfill.engine.lbfgs import minimise


def bowl(point):
    return float(point @ point), 2 * point


def test_it_solves_an_ill_conditioned_quadratic():
    chance = np.random.default_rng(0)
    basis = np.linalg.qr(chance.normal(size=(20, 20)))[0]
    matrix, target = basis * np.geomspace(1, 300, 20) @ basis.T, chance.normal(size=20)
    found = minimise(
        lambda x: (x @ matrix @ x / 2 - target @ x, matrix @ x - target), np.zeros(20), 150, 1e-12
    )
    assert found == pytest.approx(np.linalg.solve(matrix, target), abs=1e-4)


def test_it_leaves_a_slope_that_is_not_convex():
    found = minimise(lambda x: (float(np.cos(x).sum()), -np.sin(x)), np.array([0.3, -0.5]), 60, 1e-12)
    assert np.cos(found) == pytest.approx([-1, -1])


def test_it_stays_at_a_minimum():
    assert minimise(bowl, np.zeros(3), 10).tolist() == [0, 0, 0]


def test_it_never_steps_to_where_the_loss_is_undefined():
    start = np.ones(2)
    found = minimise(lambda x: bowl(x) if (x == 1).all() else (np.nan, x), start, 10)
    assert found.tolist() == start.tolist() == [1, 1]


def test_it_stops_when_little_is_gained():
    calls = []
    minimise(lambda x: (calls.append(x) or 1e6 + float((x**4).sum()), 4 * x**3), np.arange(3.0), 1000)
    assert len(calls) < 20
