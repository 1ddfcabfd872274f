"""Backpropagation and the optimiser, for the plain networks that the hard player uses."""

from itertools import pairwise

import numpy as np

from games.bots.hard.network import Network
from games.bots.hard.tables import Floats

_MOMENTUM = 0.9
_SQUARES_MOMENTUM = 0.99
_WEIGHT_DECAY = 0.02
_ORTHOGONAL_STEP = 0.2
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


def new_network(sizes: list[int], rng: np.random.Generator) -> Network:
    parameters: list[Floats] = []
    for inputs, outputs in pairwise([*sizes, 1]):
        # A last layer near zero starts with no preference among options.
        spread = (2 / inputs) ** 0.5 if outputs > 1 else 0.01
        parameters.append(rng.normal(0, spread, (inputs, outputs)).astype(np.float32))
        parameters.append(np.zeros(outputs, np.float32))
    return Network(parameters)


def gradients(network: Network, activations: list[Floats], slopes: Floats) -> list[Floats]:
    """`slopes` is the loss's derivative by each row's output."""
    found: list[Floats] = []
    flow = slopes[:, None]
    for layer in reversed(range(len(activations) - 1)):
        found[:0] = [activations[layer].T @ flow, flow.sum(axis=0)]
        if layer:
            flow = np.dot(flow, network.parameters[2 * layer].T)
            flow *= activations[layer] > 0
    return found


class Optimiser:
    """Muon for the hidden layers' weights, and Adam for the rest."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.means = [np.zeros_like(array) for array in network.parameters]
        self.squares = [np.zeros_like(array) for array in network.parameters]
        self.steps = 0

    def step(self, activations: list[Floats], slopes: Floats, rate: float) -> None:
        self.steps += 1
        found = gradients(self.network, activations, slopes)
        for array, gradient, mean, square in zip(
            self.network.parameters, found, self.means, self.squares, strict=True
        ):
            # The offset keeps an unused unit's averages clear of numbers too small for fast arithmetic.
            gradient += 1e-12
            mean += (1 - _MOMENTUM) * (gradient - mean)
            if array.ndim == 2 and array.shape[1] > 1:
                change = _orthogonal(mean) * (_ORTHOGONAL_STEP * max(array.shape) ** 0.5)
                array -= rate * (change + _WEIGHT_DECAY * array)
            else:
                square += (1 - _SQUARES_MOMENTUM) * (gradient**2 - square)
                array -= (
                    rate * mean / (np.sqrt(square / (1 - _SQUARES_MOMENTUM**self.steps)) + 1e-8)
                )


def _orthogonal(matrix: Floats) -> Floats:
    """Brings every singular value near 1, so that rare directions learn as fast as common ones."""
    first, second, third = _NEWTON_SCHULZ
    matrix = matrix / np.linalg.norm(matrix)
    for _ in range(5):
        gram = matrix.T @ matrix
        matrix = first * matrix + matrix @ (second * gram + third * gram @ gram)
    return matrix
