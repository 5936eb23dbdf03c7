"""Limited-memory BFGS in single precision: at our sizes SciPy's spends longer on a step than the CRF does."""

from collections import deque
from collections.abc import Callable

import numpy as np

from formfill.engine.arrays import Floats

Objective = Callable[[Floats], tuple[float, Floats]]
MEMORY = 8
SUFFICIENT_DECREASE = 1e-4


def minimise(objective: Objective, start: Floats, iterations: int, tolerance: float = 1e-3) -> Floats:
    """Stops early once three steps together gain less than `tolerance` of the loss."""
    point = start
    loss, gradient = objective(point)
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=MEMORY)
    losses = [loss]
    for _ in range(iterations):
        direction = _direction(gradient, history)
        slope = float(direction @ gradient)
        for size in (1.0, 0.4, 0.1, 0.02, 0.002):
            step = size * direction
            new_loss, new_gradient = objective(point + step)
            if new_loss <= loss + SUFFICIENT_DECREASE * size * slope:
                break
        else:
            break
        change = new_gradient - gradient
        # Open labels make the loss non-convex in places; such steps say nothing of its curvature.
        if (curvature := float(step @ change)) > 1e-10:
            history.append((step, change, curvature))
        point, loss, gradient = point + step, new_loss, new_gradient
        losses.append(loss)
        if len(losses) > 3 and losses[-4] - loss <= tolerance * abs(loss):
            break
    return point


def _direction(gradient: Floats, history: deque[tuple[Floats, Floats, float]]) -> Floats:
    direction = -gradient
    if not history:
        return direction / max(float(np.linalg.norm(gradient)), 1.0)
    shares = []
    for step, change, curvature in reversed(history):
        shares.append(float(step @ direction) / curvature)
        direction -= shares[-1] * change
    _, change, curvature = history[-1]
    direction *= curvature / float(change @ change)
    for (step, change, curvature), share in zip(history, reversed(shares), strict=True):
        direction += (share - float(change @ direction) / curvature) * step
    return direction
