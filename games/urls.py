from django.urls import path

from games.views import lessons, puzzles, replays, reviews, seat_links, table

app_name = "games"
urlpatterns = [
    path("play/<slug:game>/", table.play, name="play"),
    path("learn/<slug:game>/", lessons.lesson, name="lesson"),
    path("puzzles/", puzzles.index, name="puzzles"),
    path("puzzles/<slug:name>/", puzzles.next_puzzle, name="next_puzzle"),
    path("puzzles/<slug:name>/<int:number>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<slug:name>/<int:number>/step/", puzzles.step, name="puzzle_step"),
    path("matches/<slug:match_id>/", table.table, name="match"),
    path("matches/<slug:match_id>/state/", table.own_state, name="own_state"),
    path("matches/<slug:match_id>/since/<int:seen>/", table.missed, name="missed"),
    path("matches/<slug:match_id>/seat/<slug:secret>/", seat_links.seat_link, name="seat_link"),
    path("matches/<slug:match_id>/replay/", replays.replay, name="replay"),
    path("matches/<slug:match_id>/replay/<int:number>/", replays.replay_round, name="replay_round"),
    path("matches/<slug:match_id>/rounds/<int:number>/", replays.round_ending, name="round_ending"),
    path("matches/<slug:match_id>/review/", reviews.review, name="review"),
    path("matches/<slug:match_id>/mistakes/", replays.mistakes, name="mistakes"),
    path("matches/<slug:match_id>/deals/<int:number>/", table.proof, name="proof"),
]
