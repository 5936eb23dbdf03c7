"""Weights and counts as bytes: a zip of plain arrays with one JSON member, and no pickle."""

import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from formfill.engine.weights import Group, Weights

Arrays = Mapping[str, NDArray[Any]]
NEGLIGIBLE = 0.004


def pack(facts: Mapping[str, Any], arrays: Arrays) -> bytes:
    buffer = io.BytesIO()
    members = {**arrays, "facts": np.frombuffer(json.dumps(facts).encode(), np.uint8)}
    np.savez_compressed(buffer, allow_pickle=False, **members)
    return buffer.getvalue()


def unpack(data: bytes) -> tuple[dict[str, Any], Arrays]:
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        arrays = dict(archive)
    return json.loads(arrays.pop("facts").tobytes()), arrays


def compact(weights: Weights, negligible: float = NEGLIGIBLE) -> dict[str, Group]:
    """Weights as they will be stored, so that a model behaves the same before and after."""
    kept = {group: np.abs(values) > negligible for group, (_, values) in weights.items()}
    return {
        group: Group(names[kept[group]], values[kept[group]].astype(np.float16))
        for group, (names, values) in weights.items()
        if kept[group].any()
    }


def flatten(weights: Weights) -> tuple[dict[str, int], Arrays]:
    names = np.concatenate([np.zeros(0, np.uint32), *(group.names for group in weights.values())])
    values = np.concatenate([np.zeros(0, np.float16), *(group.values for group in weights.values())])
    return {name: len(group.names) for name, group in weights.items()}, {"names": names, "weights": values}


def regroup(sizes: Mapping[str, int], arrays: Arrays) -> dict[str, Group]:
    cuts = np.cumsum(list(sizes.values()), dtype=np.intp)
    names, values = (np.split(arrays[member], cuts) for member in ("names", "weights"))
    return dict(zip(sizes, map(Group, names, values), strict=False))
