from dominoes_site.moderation.admin import (
    invitations,
    log,
    matches,
    players,
    reports,
    tournaments,
    welcome,
)

__all__ = ["invitations", "log", "matches", "players", "reports", "tournaments", "welcome"]
