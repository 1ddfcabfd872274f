"""Proximal policy optimisation on winning, with a critic that sees the hands around it."""

import numpy as np

from games.bots.hard.tables import Floats
from training.experience import Experience, Step, softmax
from training.gradients import Optimiser, new_network
from training.recipe import Recipe


class Learner:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.batches = 0
        self.experience = Experience(recipe)
        sample, noise = self.experience.step(None), self.experience.noise
        self.policy = Optimiser(new_network([sample.features.shape[1], *recipe.hidden], noise))
        self.critic = Optimiser(new_network([sample.overview.shape[1], *recipe.hidden], noise))

    def learn_batch(self) -> None:
        recipe, experience = self.recipe, self.experience
        heat = float(np.interp(self.batches, list(recipe.heat), list(recipe.heat.values())))
        experience.start_batch()
        steps = [
            experience.step(self.policy.network) for _ in range(recipe.decisions // recipe.tables)
        ]
        values = np.concatenate([self.critic.network(step.overview) for step in steps])
        gains, known = experience.advantages(values)
        by_step = [array.reshape(len(steps), -1) for array in (values + gains, gains, known)]
        order = experience.noise.permutation(len(steps))
        for part in order.reshape(-1, recipe.minibatch // recipe.tables):
            step = _joined([steps[number] for number in part])
            returns, gains, known = (array[part].ravel() for array in by_step)
            self._improve_critic(step, returns, known, heat)
            self._improve_policy(step, gains, heat)
        self.batches += 1

    def _improve_critic(self, step: Step, returns: Floats, known: Floats, heat: float) -> None:
        activations = self.critic.network.activations(step.overview)
        errors = (activations[-1][:, 0] - returns) * known
        self.critic.step(activations, errors / len(errors), self.recipe.critic_rate * heat)

    def _improve_policy(self, step: Step, gains: Floats, heat: float) -> None:
        activations = self.policy.network.activations(step.features)
        chances, starts = softmax(activations[-1][:, 0], step.decision)
        gains = gains / gains.std()
        ratios = chances[step.chosen] / step.chances
        pulls = gains * ratios * (np.sign(gains) * (ratios - 1) < self.recipe.clip)
        slopes = chances * pulls[step.decision]
        slopes[step.chosen] -= pulls
        logs = np.log(chances)
        entropies = -np.add.reduceat(chances * logs, starts)
        slopes += self.recipe.entropy * heat * chances * (logs + entropies[step.decision])
        self.policy.step(activations, slopes / len(gains), self.recipe.rate * heat)


def _joined(steps: list[Step]) -> Step:
    numbered, rows, decisions = [], 0, 0
    for step in steps:
        numbered.append(
            step._replace(decision=step.decision + decisions, chosen=step.chosen + rows)
        )
        rows, decisions = rows + len(step.decision), decisions + len(step.chosen)
    return Step._make(map(np.concatenate, zip(*numbered, strict=True)))
