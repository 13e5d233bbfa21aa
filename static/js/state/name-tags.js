/** A player's emblem, and their name as a list shows it. */

import { element, icon, spoken, unspoken } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { birdOf, levelName, nameOf } from "./words.js";

/** @import {Emblem, State} from "./types.js" */

/** @param {Emblem} emblem */
export function createEmblem({ picture, colour }) {
  const node = element("span", "player-emblem");
  Object.assign(node.dataset, { emblem: picture }, colour && { colour });
  return unspoken(node);
}

/** @param {string} level */
export const describeComputer = (level) =>
  format(gettext("Computer (%(level)s)"), { level: levelName(level) });

/**
 * The emblem and the name. A computer's has a sign, which is shorter than the word.
 * @param {State} state
 * @param {number} seat
 */
export function nameTag(state, seat) {
  const player = state.players[seat];
  const bird = birdOf(player);
  const short = player.bot && seat !== state.seat ? player.bareName : bird;
  const name = element("span", "tag-name", short ?? nameOf(state, seat));
  const tag = element("span", "name-tag", createEmblem(player.emblem), name);
  tag.title = player.name;
  if (bird && player.computer) {
    tag.title = describeComputer(player.computer);
    tag.append(icon("computer"), spoken(` ${tag.title}`));
  }
  if (player.bot) tag.append(" ", element("span", "badge name-badge", gettext("Bot")));
  return tag;
}
