"""A plain network: ReLU layers, and one number out."""

from pathlib import Path

import numpy as np

from games.bots.hard.tables import Floats


class Network:
    def __init__(self, parameters: list[Floats]) -> None:
        self.parameters = parameters
        """Each layer's weights, then its biases."""

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            return cls([array.astype(np.float32) for array in stored.values()])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *(array.astype(np.float16) for array in self.parameters))

    def activations(self, rows: Floats) -> list[Floats]:
        """The input, then each layer's output."""
        layers = [rows]
        for weights, biases in zip(self.parameters[::2], self.parameters[1::2], strict=True):
            layer = layers[-1] @ weights
            layer += biases
            layers.append(
                layer if biases is self.parameters[-1] else np.maximum(layer, 0, out=layer)
            )
        return layers

    def __call__(self, rows: Floats) -> Floats:
        return self.activations(rows)[-1][:, 0]
