"""The weights that `benchmarks/fit_bundle.py` fits, and writes to `weights.json`."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct, json

WEIGHTS_FILE = Path(__file__).with_suffix(".json")


class Weights(Struct):
    """What a unit of each signal adds to the logarithm of the odds."""

    files: dict[str, float]
    layers: dict[str, float]
    layers_without_history: dict[str, float]


def weighted_sum(signals: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(weights[name] * value for name, value in signals.items())


WEIGHTS = json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)
