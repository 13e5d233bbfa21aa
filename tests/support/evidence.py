"""The file that an honest browser would download after a round."""

from games.engine import positions, view_for
from games.engine.wire import view_to_json
from games.history.proofs import deal_proof
from games.queries import record_of


def evidence_of(match, number, seat):
    views = [
        view_to_json(view_for(state, seat))
        for state in positions(record_of(match))
        if state.round == number
    ]
    proof = deal_proof(match, number, seat)
    return {
        "format": 1,
        "match": match.id,
        "round": number,
        "seat": seat,
        "seats": match.rules.seats,
        "computers": [other.index for other in match.seat_list if not other.user_id],
        "commitments": list(proof["commitments"]),
        "seed": proof["seeds"][seat],
        "saw": {
            "dealt": views[0]["hand"],
            "held": sorted({tile for view in views for tile in view["hand"]}),
            "events": [dict(event) for event in views[-1]["events"]],
            "shown_hands": views[-1]["shown_hands"] or [],
        },
        "proof": proof,
    }
