from dataclasses import replace

from games.bots import registry


def review_with(monkeypatch, game, samples):
    """Fewer deals make for a quicker test."""
    strategy = registry.STRATEGIES[game]
    quicker = replace(strategy, tuning=replace(strategy.tuning, review_samples=samples))
    monkeypatch.setitem(registry.STRATEGIES, game, quicker)
