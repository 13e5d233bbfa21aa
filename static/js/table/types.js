/**
 * The shapes that the table's modules share. `docs/protocol.md` describes the server's.
 *
 * @typedef {{tile: string, place: string | null, outer: number}} Laid
 *
 * @typedef {object} Table
 * @property {"line" | "trains"} kind
 * @property {number} round
 * @property {Laid[]} laid
 * @property {Record<string, number>} ends
 * @property {string | null} [spinner]
 * @property {{terms: Record<string, number>, total: number} | null} [count]
 * @property {string} [engine]
 * @property {number[]} [markers]
 * @property {string | null} [open_double]
 * @property {number | null} [runner]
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
 * @typedef {object} Player
 * @property {string} name
 * @property {Label | null} label
 * @property {string | null} url
 * @property {string | null} computer
 * @property {boolean} stand_in
 * @property {boolean} ready
 * @property {boolean} present
 * @property {number | null} grace_ms
 * @property {number | null} lend_ms
 * @property {boolean} lent
 * @property {boolean} regained
 * @property {number} timeouts
 * @property {Rating | null} rating
 *
 * @typedef {{seat: number, move: string, drew?: boolean, tile?: string, points?: number, timeout?: boolean, stopped?: boolean}} MoveEvent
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
 * @property {number} score_step
 *
 * @typedef {object} State
 * @property {string} id
 * @property {string} game
 * @property {string | null} length
 * @property {number | null} goal
 * @property {Record<string, string | number | boolean>} options
 * @property {number[][]} sides
 * @property {Rules} rules
 * @property {"forfeit" | "stand-in"} leaving
 * @property {"public" | "private" | "practice" | "arranged"} kind
 * @property {boolean} rated
 * @property {boolean} voided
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
 * @property {number | null} remaining_ms
 * @property {Player[]} players
 * @property {Table} table
 * @property {MoveEvent[]} events
 * @property {RoundResult[]} rounds
 * @property {{code: string, points: number}[]} reckoning
 * @property {string[][] | null} shown_hands
 * @property {number[] | null} winners
 * @property {{reason: string, seat: number | null, removal?: "banned" | "closed"} | null} result
 * @property {{want: number[], lapsed: number[], declined: number | null, url: string | null} | null} rematch
 * @property {number[] | null} series
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number}} Space
 *
 * A tile by its centre. `faces` has the left or top half first.
 * @typedef {Point & {tile: string, upright: boolean, faces: [number, number]}} PlacedTile
 * An end of a line has its letter beside it, towards `heading`.
 * @typedef {Point & {place: string, value: number, heading?: Point}} PlacedEnd
 * A square that stands for tiles which are folded away, in an arm that runs upright or across.
 * @typedef {Point & {upright: boolean}} Fold
 * @typedef {{tiles: PlacedTile[], folds: Fold[], ends: PlacedEnd[]}} Chain
 * A train's row, and how many of its tiles are too early to fit. The tiles lie below `labelHeight`,
 * and start `labelWidth` and `indent` from its left. The indent holds the count of earlier tiles.
 * @typedef {Space & {place: string, left: number, top: number, labelWidth: number, labelHeight: number, indent: number, earlier: number}} Row
 * A table in pixels. `unit` is the side of half a tile, and an end's marker is as wide. `caption` is
 * the height left clear at the foot, for a line about the folds.
 * @typedef {Chain & {unit: number, rows: Row[], caption?: number}} Scene
 *
 * @typedef {object} View
 * @property {number} aspect holds the table's shape while the space changes a little
 * @property {number | null} seat has its train nearest the hand
 * @property {number} highest the set's top half
 * @property {number} smallest the `unit` below which a line is folded
 * @property {number} text the size of the labels' type
 */

export {};
