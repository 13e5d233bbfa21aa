from django.urls import include, path

from lobby.tournaments.views import entering, making, organising, pages, seasons

app_name = "tournaments"
_of_one = [
    path("", pages.tournament, name="tournament"),
    path("results/", pages.results, name="results"),
    path("screen/", pages.screen, name="screen"),
    path("standings.csv", pages.standings_csv, name="csv"),
    path("join/", entering.join, name="join"),
    path("leave/", entering.leave, name="leave"),
    path("entry/<slug:secret>/", entering.seat_link, name="seat_link"),
    path("seen/", entering.seen, name="seen"),
    path("start/", organising.start, name="start"),
    path("pause/", organising.pause, {"is_paused": True}, name="pause"),
    path("resume/", organising.pause, {"is_paused": False}, name="resume"),
    path("rounds/", organising.rounds, name="rounds"),
    path("time/", organising.start_time, name="start_time"),
    path("deputy/", organising.deputy, name="deputy"),
    path("repeat/", seasons.repeat, name="repeat"),
    path("cancel/", organising.cancel, name="cancel"),
    path("entrants/", organising.entrants, name="entrants"),
    path("entrants/<int:entrant_id>/remove/", organising.remove, name="remove"),
    path("entrants/<int:entrant_id>/readmit/", organising.readmit, name="readmit"),
    path("entrants/<int:entrant_id>/link/", organising.make_seat_link, name="make_seat_link"),
    path("rounds/<int:number>/tables/<int:table>/", organising.result, name="result"),
]
_of_a_season = [
    path("", seasons.season, name="season"),
    path("standings.csv", seasons.standings_csv, name="season_csv"),
    path("merge/", seasons.merge, name="merge"),
    path("separate/<int:line_id>/", seasons.separate, name="separate"),
]
urlpatterns = [
    path("", pages.index, name="index"),
    path("new/", making.new, name="new"),
    path("new/rules/", making.rules, name="rules"),
    path("new/duration/", making.duration, name="duration"),
    path("seasons/<slug:season_id>/", include(_of_a_season)),
    path("<slug:tournament_id>/", include(_of_one)),
]
