/** The sentences of play: moves, hints, whose turn it is, and why a tile doesn't fit. */

import { aboutPlace, boardOf } from "../../boards/boards.js";
import { format, gettext, listOf } from "../../lib/i18n.js";
import {
  forcedMove,
  hasPairs,
  isMyTurn,
  isOurs,
  isOver,
  isSittingOut,
  isStop,
  isTimeout,
  leadsOf,
  mayCede,
  mayStop,
  overshootingMoves,
  parseMove,
  pointsToGo,
} from "../../state/queries.js";
import { about } from "../../state/words.js";
import { aboutSide } from "./pairs.js";

/** @import {MoveEvent, State} from "../../state/types.js" */

/**
 * @param {State} state
 * @param {MoveEvent} event
 */
export function describeEvent(state, event) {
  const sentences = [describeMove(state, event)];
  if (isTimeout(event)) sentences.unshift(gettext("Time ran out."));
  if (event.points && parseMove(event.move).tile) {
    sentences.push(format(gettext("That scores %(points)s."), { points: event.points }));
  }
  if (event.overshot) {
    const text = gettext("That would score %(points)s, which overshoots and doesn’t count.");
    sentences.push(format(text, { points: event.overshot }));
  }
  return sentences.join(" ");
}

/**
 * @param {State} state
 * @param {MoveEvent} event
 */
function describeMove(state, event) {
  const { seat, move, drew, tile: drawn } = event;
  const { tile, place } = parseMove(move);
  if (isStop(event)) {
    return about(
      state,
      seat,
      gettext("You stopped your run."),
      gettext("%(name)s stopped their run."),
    );
  }
  if (move === "cede") return describeCede(state, seat);
  if (isSittingOut(state, event)) {
    return about(
      state,
      seat,
      gettext("You are out, and pass."),
      gettext("%(name)s is out, and passes."),
    );
  }
  if (drawn) return format(gettext("You drew %(tile)s."), { tile: drawn });
  if (drew)
    return about(state, seat, gettext("You drew a tile."), gettext("%(name)s drew a tile."));
  if (!tile) return about(state, seat, gettext("You passed."), gettext("%(name)s passed."));
  if (!place) {
    const theirs = gettext("%(name)s opened with %(tile)s.");
    return about(state, seat, gettext("You opened with %(tile)s."), theirs, { tile });
  }
  const sentence = seat === state.seat ? "youPlayed" : "theyPlayed";
  return aboutPlace(state, place, sentence, { tile, name: state.players[seat].name }, seat);
}

/**
 * @param {State} state
 * @param {number} seat
 */
function describeCede(state, seat) {
  const theirs = isOurs(state, seat)
    ? gettext("%(name)s left the lead to you.")
    : gettext("%(name)s left the lead to their partner.");
  return about(state, seat, gettext("You left the lead to your partner."), theirs);
}

/**
 * A move in brief, to follow its player's name: the words before its tile's picture, and after.
 * @param {State} state
 * @param {MoveEvent} event
 */
export function wordsAroundTile(state, event) {
  const brief = event.timeout ? gettext("timed out, laid %(tile)s") : briefMove(state, event);
  const whole = event.overshot ? format(gettext("%(move)s, and overshot"), { move: brief }) : brief;
  const [before, after = ""] = whole.split("%(tile)s");
  return [before.trim(), after.trim()];
}

/**
 * @param {State} state
 * @param {MoveEvent} event
 */
function briefMove(state, event) {
  const { seat, move, drew, stopped, tile: drawn } = event;
  const { tile, place } = parseMove(move);
  if (stopped) return gettext("timed out, stopped");
  if (move === "stop") return gettext("stopped");
  if (move === "cede") return gettext("gave up the lead");
  if (isSittingOut(state, event)) return gettext("out, so passed");
  if (move === "timeout") {
    if (drawn) return gettext("timed out, drew %(tile)s");
    return drew ? gettext("timed out, drew a tile") : gettext("timed out, passed");
  }
  if (drew) return drawn ? gettext("drew %(tile)s") : gettext("drew a tile");
  if (!tile) return gettext("passed");
  if (!place) return gettext("opened with %(tile)s");
  return aboutPlace(state, place, "move", { tile: "%(tile)s" }, seat);
}

/**
 * @param {State} state
 * @param {string} move
 */
export function describeHint(state, move) {
  const { tile, place } = parseMove(move);
  if (move === "draw") return gettext("Draw a tile.");
  if (move === "stop") return gettext("Stop your run.");
  if (move === "cede") return gettext("Let your partner lead.");
  if (tile === null) return gettext("Pass.");
  if (place === null) return format(gettext("Open with %(tile)s."), { tile });
  return aboutPlace(state, place, "hint", { tile });
}

/**
 * Who or what the table is waiting for.
 * @param {State} state
 */
export function describeTurn(state) {
  if (isOver(state)) return gettext("The match is over");
  if (state.turn === null) {
    const awaited = state.players.filter((player, seat) => !player.ready && seat !== state.seat);
    if (awaited.length === 0) return gettext("Shuffling…");
    const names = listOf(awaited.map(({ name }) => name));
    return format(gettext("Waiting for %(names)s"), { names });
  }
  if (!isMyTurn(state)) {
    return format(gettext("%(name)s’s turn"), { name: state.players[state.turn].name });
  }
  if (forcedMove(state)) return gettext("Your turn: nothing fits");
  const demand = boardOf(state.table).words.demand?.(state);
  if (demand) return demand;
  if (mayStop(state)) return gettext("Your run: play on, or stop");
  if (mayCede(state)) return gettext("Your lead");
  const leads = leadsOf(state);
  if (leads.length === 1)
    return format(gettext("Your turn: lead the %(tile)s"), { tile: leads[0] });
  if (overshootingMoves(state).length > 0) {
    const points = pointsToGo(state, state.turn);
    return format(gettext("Your turn: you need %(points)s, and more would overshoot"), { points });
  }
  return leads.length > 0 ? gettext("Your turn: open with any tile") : gettext("Your turn");
}

/**
 * What a side has still to score, where it may not score more.
 * @param {State} state
 * @param {number} seat
 */
export function describeNeed(state, seat) {
  const values = { points: pointsToGo(state, seat) };
  const ours = gettext("You need exactly %(points)s to finish.");
  if (hasPairs(state)) {
    return aboutSide(
      state,
      seat,
      ours,
      gettext("%(names)s need exactly %(points)s to finish."),
      values,
    );
  }
  return about(state, seat, ours, gettext("%(name)s needs exactly %(points)s to finish."), values);
}

/**
 * Why the server's list has no move for a tile, or none at `place`.
 * @param {State} state
 * @param {string} tile
 * @param {string} [place]
 */
export function whyNot(state, tile, place) {
  if (state.turn === null) return gettext("No round is in play.");
  // Nothing is legal while the server has yet to answer a move.
  if (!isMyTurn(state) || state.legal.length === 0) return gettext("It isn’t your turn yet.");
  const [lead] = leadsOf(state);
  if (lead) return format(gettext("You must lead the %(tile)s."), { tile: lead });
  const reason = boardOf(state.table).words.whyNot?.(state, tile, place);
  if (reason) return reason;
  const { ends } = state.table;
  const needed = place === undefined ? [...new Set(Object.values(ends))] : [ends[place]];
  const values = listOf(needed, "disjunction");
  return format(gettext("%(tile)s doesn’t fit: it has no %(values)s."), { tile, values });
}
