/**
 * The shape of the `state` that the server sends, which the socket's protocol describes.
 *
 * @typedef {{tile: string, place: string | null, outer: number}} Laid
 *
 * What every kind of board has. Each adds keys of its own, read only by its folder in `boards/`.
 * @typedef {{kind: string, round: number, laid: Laid[], ends: Record<string, number>}} Table
 *
 * @typedef {object} Rating
 * @property {number} elo
 * @property {boolean} provisional
 * @property {number} trophies
 * @property {number | null} elo_change
 * @property {number | null} trophies_change
 *
 * @typedef {{kind: "guest", tag: string} | {kind: "computer", number: number | null} | {kind: "named-guest" | "closed"}} Label
 *
 * A computer's has no colour.
 * @typedef {{picture: string, colour: string | null}} Emblem
 *
 * @typedef {object} Player
 * @property {string} name
 * @property {string} [bareName] As it was sent, for wherever a badge marks a bot.
 * @property {Label | null} label
 * @property {Emblem} emblem
 * @property {string | null} url
 * @property {boolean} bot
 * @property {string | null} computer
 * @property {boolean} stand_in
 * @property {boolean} ready
 * @property {boolean} present
 * @property {number | null} grace_ms
 * @property {number | null} lend_ms
 * @property {boolean} connected
 * @property {number} link_uses
 * @property {boolean} waits_at_table
 * @property {number} timeouts
 * @property {"win" | "draw" | "loss" | null} outcome
 * @property {Rating | null} rating
 *
 * @typedef {{seat: number, move: string, drew?: boolean, tile?: string, points?: number, overshot?: number, timeout?: boolean, stopped?: boolean}} MoveEvent
 *
 * @typedef {object} RoundResult
 * @property {"went-out" | "blocked" | "target"} ending
 * @property {number | null} winner
 * @property {number[] | null} pips
 * @property {number[]} awarded
 * @property {number[]} scores
 *
 * @typedef {object} Rules
 * @property {number} highest_half
 * @property {boolean} has_drawing
 * @property {boolean} low_score_wins
 * @property {boolean} counts_rounds
 * @property {boolean} counts_pips
 * @property {boolean} exact_goal
 * @property {number} score_step
 *
 * @typedef {object} State
 * @property {string} id
 * @property {string} game
 * @property {number | null} goal
 * @property {Record<string, string | number | boolean>} options
 * @property {number[][]} sides
 * @property {Rules} rules
 * @property {"forfeit" | "stand-in"} leaving
 * @property {"public" | "private" | "practice" | "arranged"} kind
 * @property {boolean} rated
 * @property {boolean} voided
 * @property {boolean} lapsing
 * @property {boolean} hand_hidden
 * @property {boolean} plays_only_moves
 * @property {true} [is_past] set by the page on a position that it plays out for someone returning
 * @property {boolean} clocked
 * @property {number | null} turn_seconds
 * @property {number | null} host
 * @property {"normal" | "fast"} pace
 * @property {number} version
 * @property {"waiting" | "playing" | "finished" | "aborted"} phase
 * @property {number} round
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {string[]} hand
 * @property {number[]} hand_counts
 * @property {number} pile_count
 * @property {number[]} scores
 * @property {string[]} legal
 * @property {Record<string, number>} overshooting
 * @property {number | null} remaining_ms
 * @property {Player[]} players
 * @property {Table} table
 * @property {MoveEvent[]} events
 * @property {RoundResult[]} rounds
 * @property {{code: string, points: number}[]} reckoning
 * @property {string[][] | null} shown_hands
 * @property {number[] | null} winners
 * @property {{reason: string, seat: number | null, removal?: "banned" | "closed", resigned?: true, ruling?: string} | null} result
 * @property {{want: number[], lapsed: number[], declined: number | null, url: string | null} | null} rematch
 * @property {number[] | null} series
 */

export {};
