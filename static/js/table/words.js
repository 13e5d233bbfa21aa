/** The sentences of play: names, moves, prompts, and why a tile doesn't fit. */

import { format, gettext, ngettext } from "../i18n.js";
import { halvesOf } from "../tile.js";
import { letterOf } from "./end-letters.js";
import {
  doubleToCover,
  forcedMove,
  isMyTurn,
  isOver,
  isStop,
  isTimeout,
  mayStop,
  parseMove,
} from "./moves.js";

/** @import {MoveEvent, State} from "./types.js" */

/**
 * @param {State} state
 * @param {number} seat
 */
export const nameOf = (state, seat) =>
  seat === state.seat ? gettext("You") : state.players[seat].name;

/**
 * One of two sentences: about the viewer, or about another player by `name`.
 * @param {State} state
 * @param {number} seat
 * @param {string} mine
 * @param {string} theirs
 * @param {Record<string, string | number>} [values]
 */
export function about(state, seat, mine, theirs, values = {}) {
  return format(seat === state.seat ? mine : theirs, { name: state.players[seat].name, ...values });
}

/**
 * @param {(string | number)[]} items
 * @param {"conjunction" | "disjunction"} [type]
 */
export const listOf = (items, type = "conjunction") =>
  new Intl.ListFormat(document.documentElement.lang, { type }).format(items.map(String));

/** @param {number} count */
export const tileCount = (count) =>
  format(ngettext("%(count)s tile", "%(count)s tiles", count), { count });

/** @param {number} count */
export const pointCount = (count) =>
  format(ngettext("%(count)s point", "%(count)s points", count), { count });

/** @param {number} count */
export const pipCount = (count) =>
  format(ngettext("%(count)s pip", "%(count)s pips", count), { count });

/** @param {number} count */
export const secondCount = (count) =>
  format(ngettext("%(count)s second", "%(count)s seconds", count), { count });

/**
 * What a sentence needs to name a place: an end's `letter`, or the name of a train's `owner`.
 * @param {State} state
 * @param {string} place
 */
export const placeValues = (state, place) => ({
  letter: letterOf(place) ?? "",
  owner: state.players[Number(place)]?.name ?? "",
});

/**
 * The sentence for this kind of place. Each is whole, since "on" changes with what follows it.
 * @param {State} state
 * @param {string} place
 * @param {{end: string, mexican: string, mine: string, theirs: string}} texts
 * @param {Record<string, string | number>} [values]
 */
export function aboutPlace(state, place, texts, values = {}) {
  let text = Number(place) === state.seat ? texts.mine : texts.theirs;
  if (place === "mexican") text = texts.mexican;
  if (letterOf(place)) text = texts.end;
  return format(text, { ...placeValues(state, place), ...values });
}

/**
 * @param {State} state
 * @param {string} place
 */
export const placeName = (state, place) =>
  aboutPlace(state, place, {
    end: gettext("end %(letter)s"),
    mexican: gettext("the Mexican Train"),
    mine: gettext("your train"),
    theirs: gettext("%(owner)s’s train"),
  });

/**
 * @param {State} state
 * @param {string} tile
 * @param {string} place
 */
export function playName(state, tile, place) {
  const texts = {
    end: gettext("%(tile)s on end %(letter)s"),
    mexican: gettext("%(tile)s on the Mexican Train"),
    mine: gettext("%(tile)s on your train"),
    theirs: gettext("%(tile)s on %(owner)s’s train"),
  };
  return aboutPlace(state, place, texts, { tile });
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toLocaleUpperCase() + text.slice(1);

/**
 * @param {State} state
 * @param {string} place
 */
export function describeEnd(state, place) {
  const { ends, markers } = state.table;
  const notes = [`${capitalised(placeName(state, place))}: ${ends[place]}`];
  if (markers?.includes(Number(place))) notes.push(gettext("marked"));
  if (doubleToCover(state) === place) notes.push(gettext("double to cover"));
  return notes.join(", ");
}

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
  if (drawn) return format(gettext("You drew %(tile)s."), { tile: drawn });
  if (drew)
    return about(state, seat, gettext("You drew a tile."), gettext("%(name)s drew a tile."));
  if (!tile) return about(state, seat, gettext("You passed."), gettext("%(name)s passed."));
  if (!place) {
    const theirs = gettext("%(name)s opened with %(tile)s.");
    return about(state, seat, gettext("You opened with %(tile)s."), theirs, { tile });
  }
  const mine = {
    end: gettext("You played %(tile)s on end %(letter)s."),
    mexican: gettext("You played %(tile)s on the Mexican Train."),
    mine: gettext("You played %(tile)s on your train."),
    theirs: gettext("You played %(tile)s on %(owner)s’s train."),
  };
  const theirs = {
    end: gettext("%(name)s played %(tile)s on end %(letter)s."),
    mexican: gettext("%(name)s played %(tile)s on the Mexican Train."),
    mine: gettext("%(name)s played %(tile)s on your train."),
    theirs:
      place === String(seat)
        ? gettext("%(name)s played %(tile)s on their own train.")
        : gettext("%(name)s played %(tile)s on %(owner)s’s train."),
  };
  const values = { tile, name: state.players[seat].name };
  return aboutPlace(state, place, seat === state.seat ? mine : theirs, values);
}

/**
 * A move in brief, to follow its player's name: the words before its tile's picture, and after.
 * @param {State} state
 * @param {MoveEvent} event
 */
export function wordsAroundTile(state, event) {
  const brief = event.timeout ? gettext("timed out, laid %(tile)s") : briefMove(state, event);
  const [before, after = ""] = brief.split("%(tile)s");
  return [before.trim(), after.trim()];
}

/**
 * @param {State} state
 * @param {MoveEvent} event
 */
function briefMove(state, { seat, move, drew, stopped, tile: drawn }) {
  const { tile, place } = parseMove(move);
  if (stopped) return gettext("timed out, stopped");
  if (move === "stop") return gettext("stopped");
  if (move === "timeout") {
    if (drawn) return gettext("timed out, drew %(tile)s");
    return drew ? gettext("timed out, drew a tile") : gettext("timed out, passed");
  }
  if (drew) return drawn ? gettext("drew %(tile)s") : gettext("drew a tile");
  if (!tile) return gettext("passed");
  if (!place) return gettext("opened with %(tile)s");
  if (place === String(seat) && seat !== state.seat) return gettext("%(tile)s on their train");
  return playName(state, "%(tile)s", place);
}

/**
 * What being caught with 0-0 cost, where that is more than its pips.
 * @param {State} state
 */
export function describeDoubleBlank(state) {
  const seat = state.shown_hands?.findIndex((hand) => hand.includes("0-0")) ?? -1;
  const points = Number(state.options.double_blank);
  if (seat < 0 || !points) return "";
  const mine = gettext("You also add %(points)s for holding 0-0.");
  return about(state, seat, mine, gettext("%(name)s also adds %(points)s for holding 0-0."), {
    points,
  });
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
  if (state.table.open_double) return gettext("Your turn: cover the double");
  if (mayStop(state)) return gettext("Your run: play on, or stop");
  if (!isOpening(state)) return gettext("Your turn");
  if (state.legal.length > 1) return gettext("Your turn: open with any tile");
  return format(gettext("Your turn: lead the %(tile)s"), { tile: state.legal[0] });
}

/** @param {State} state */
const isOpening = ({ legal }) => legal.length > 0 && legal.every((move) => /^\d+-\d+$/.test(move));

/**
 * Why the server's list has no move for a tile, or none at `place`.
 * @param {State} state
 * @param {string} tile
 * @param {string} [place]
 */
export function whyNot(state, tile, place) {
  if (state.turn === null) return gettext("No round is in play.");
  if (!isMyTurn(state)) return gettext("It isn’t your turn yet.");
  if (isOpening(state)) {
    return format(gettext("You must lead the %(tile)s."), { tile: state.legal[0] });
  }
  const { ends, open_double, kind } = state.table;
  const halves = halvesOf(tile);
  if (open_double) {
    const texts = {
      end: gettext("The open double must be covered first."),
      mexican: gettext("The double on the Mexican Train comes first: cover its %(value)s."),
      mine: gettext("The double on your train comes first: cover its %(value)s."),
      theirs: gettext("The double on %(owner)s’s train comes first: cover its %(value)s."),
    };
    return aboutPlace(state, open_double, texts, { value: ends[open_double] });
  }
  if (mayStop(state)) {
    const text = gettext(
      "Your run needs a tile with %(value)s, on your own train. Or you can stop.",
    );
    return format(text, { value: ends[String(state.seat)] });
  }
  const matching = Object.keys(ends).filter((end) => halves.includes(ends[end]));
  const closed = place === undefined ? matching[0] : matching.find((end) => end === place);
  if (closed !== undefined) {
    const text = gettext("%(tile)s matches %(owner)s’s train, but that has no marker.");
    return format(text, { tile, ...placeValues(state, closed) });
  }
  if (place === undefined && kind === "trains") {
    return format(gettext("%(tile)s matches the end of no train."), { tile });
  }
  const needed = place === undefined ? [...new Set(Object.values(ends))] : [ends[place]];
  const values = listOf(needed, "disjunction");
  return format(gettext("%(tile)s doesn’t fit: it has no %(values)s."), { tile, values });
}
