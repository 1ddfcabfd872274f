import numpy as np
import pytest
from msgspec.structs import replace

from games.bots.hard.network import Network
from training import __main__ as command
from training.gradients import gradients, new_network
from training.learner import Learner
from training.recipe import RECIPES

SMALL = {"tables": 32, "decisions": 256, "minibatch": 64}


def test_backpropagation_agrees_with_nudging_each_weight():
    rng = np.random.default_rng(1)
    network = Network(
        [array.astype(float) + 0.1 for array in new_network([5, 4, 3], rng).parameters]
    )
    rows, slopes = rng.normal(size=(6, 5)), rng.normal(size=6)
    found, before = gradients(network, network.activations(rows), slopes), network(rows) @ slopes
    for array, gradient in zip(network.parameters, found, strict=True):
        for place in np.ndindex(array.shape):
            array[place] += 1e-7
            assert (network(rows) @ slopes - before) / 1e-7 == pytest.approx(
                gradient[place], abs=1e-4
            )
            array[place] -= 1e-7


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_a_run_that_is_resumed_ends_with_the_same_weights(recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "BATCHES_BETWEEN_REPORTS", 3)
    recipe, weights = replace(recipe, heat={2: 1, 4: 0}, **SMALL), tmp_path / f"{recipe.name}.npz"
    command.train(recipe, tmp_path, checkpoints=tmp_path)
    straight = Network.load(weights).parameters
    monkeypatch.setattr(command, "Learner", None)
    command.train(recipe, tmp_path, checkpoints=tmp_path)
    np.testing.assert_equal(Network.load(weights).parameters, straight)
    assert not np.allclose(Learner(recipe).policy.network.parameters[0], straight[0], atol=1e-3)
