from dominoes_site.moderation.admin import log, matches, players, reports, tournaments, welcome

__all__ = ["log", "matches", "players", "reports", "tournaments", "welcome"]
