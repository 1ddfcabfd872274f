"""Trains both networks, one on each of two cores, and writes their weights."""

import gc
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from games.bots.hard.policy import WEIGHTS
from training.learner import Learner
from training.recipe import RECIPES, Recipe

_FOLDER = click.Path(file_okay=False, path_type=Path)
BATCHES_BETWEEN_REPORTS = 50


def train(recipe: Recipe, out: Path, checkpoints: Path | None) -> None:
    saved = checkpoints / f"{recipe.name}.pickle" if checkpoints else None
    learner = pickle.loads(saved.read_bytes()) if saved and saved.exists() else Learner(recipe)
    learner.recipe = recipe
    while learner.batches < recipe.batches:
        learner.learn_batch()
        if learner.batches % BATCHES_BETWEEN_REPORTS == 0:
            report = learner.experience.scoreboard.report()
            click.echo(f"{recipe.name} {learner.batches}/{recipe.batches}: {report}")
            if saved:
                unfinished = saved.with_suffix(".part")
                unfinished.write_bytes(pickle.dumps(learner))
                unfinished.replace(saved)
    learner.policy.network.save(out / f"{recipe.name}.npz")


@click.command(help=__doc__)
@click.option("--out", type=_FOLDER, default=WEIGHTS, help="Instead of the game's own weights.")
@click.option("--checkpoints", type=_FOLDER, help="Save progress here, and go on from it.")
def main(out: Path, checkpoints: Path | None) -> None:
    for folder in filter(None, (out, checkpoints)):
        folder.mkdir(parents=True, exist_ok=True)
    # Rounds make no reference cycles, so collecting would only cost time.
    with ProcessPoolExecutor(len(RECIPES), initializer=gc.disable) as pool:
        list(pool.map(partial(train, out=out, checkpoints=checkpoints), RECIPES))


if __name__ == "__main__":
    main()
