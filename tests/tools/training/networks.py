"""Trains a game's network for playouts: `python -m tests.tools.training.networks draw`."""

import argparse

import numpy as np

from games.bots.search.jit import FEATURE_COUNT
from games.bots.search.network import FOLDER, POINT, UNITS
from tests.tools.training.self_play import sample

#: For each generation, its share of the plays and its learning rate.
GENERATIONS = ((0.05, 0.01), (0.1, 0.006), (0.15, 0.004), (0.25, 0.002), (0.45, 0.001))
CHOICES_A_BATCH = 512
#: The largest weight on a feature, once they are whole numbers.
WHOLE = 2000


class Learner:
    """One layer of rectified units, fitted by Adam to how a choice's plays differ in outcome."""

    def __init__(self, features, leads, rng):
        self.rng, self.steps, self.spread = rng, 0, leads.std() / 4
        self.mean, self.scale = features.mean(axis=0), features.std(axis=0) + 1
        # The last feature is a constant, which gives each unit its bias.
        self.mean[-1], self.scale[-1] = 0, features[0, -1]
        self.weights = rng.normal(0, 0.15, (FEATURE_COUNT + 1, UNITS))
        self.momentum, self.power = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def fit(self, features, leads, starts, rate):
        for batch in self.rng.permutation((len(starts) - 1) // CHOICES_A_BATCH):
            bounds = starts[batch * CHOICES_A_BATCH :][: CHOICES_A_BATCH + 1]
            rows, sizes = slice(bounds[0], bounds[-1]), np.diff(bounds)
            inputs = (features[rows] - self.mean) / self.scale
            units = np.maximum(inputs @ self.weights[:-1], 0)
            errors = units @ self.weights[-1] - leads[rows] / self.spread
            # The luck of the deal is common to a choice's plays, so it is taken out.
            errors -= np.repeat(np.add.reduceat(errors, bounds[:-1] - bounds[0]) / sizes, sizes)
            inner = inputs.T @ ((units > 0) * np.outer(errors, self.weights[-1]))
            self._step(np.vstack((inner, errors @ units)), rate)

    def _step(self, gradient, rate):
        self.steps += 1
        self.momentum += (gradient - self.momentum) / 10
        self.power += (gradient**2 - self.power) / 100
        self.weights -= rate * self.momentum / (np.sqrt(self.power / (1 - 0.99**self.steps)) + 1e-8)

    def network(self):
        """In whole numbers, for features as the kernels give them."""
        inner = self.weights[:-1] / self.scale[:, None]
        inner[-1] -= self.mean @ inner / self.scale[-1]
        factor = WHOLE / abs(inner).max()
        layers = inner * factor, self.weights[-1] * self.spread * POINT / factor
        return np.vstack(layers).round().astype(np.int32)


def train(game, plays, seed=0):
    network, learner = np.zeros((FEATURE_COUNT + 1, UNITS), np.int32), None
    for number, (share, rate) in enumerate(GENERATIONS):
        games = sample(game, network.ravel(), round(share * plays), seed + number)
        learner = learner or Learner(*games[:2], np.random.default_rng(seed))
        for slowing in (1, 3, 10):
            learner.fit(*games, rate / slowing)
        network = learner.network()
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("duel", "draw", "all-fives", "mexican-train"))
    parser.add_argument("--plays", type=int, default=10_000_000, help="to play out in all")
    chosen = parser.parse_args()
    np.savetxt(FOLDER / f"{chosen.game}.txt", train(chosen.game, chosen.plays), "%5d")
