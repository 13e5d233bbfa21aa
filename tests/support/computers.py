from games.bots import reviewer


def review_with(monkeypatch, game, samples):
    """Fewer deals make for a quicker test."""
    usual = reviewer._samples
    monkeypatch.setattr(
        reviewer, "_samples", lambda view: samples if view.game == game else usual(view)
    )
