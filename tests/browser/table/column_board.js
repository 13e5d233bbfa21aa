// The least that a kind of board can be: the newest tiles in a column, between two ends.
// It is served in place of `js/boards/line/board.js`.

import { registerBoard } from "../boards.js";

registerBoard("column", {
  layOut({ laid, ends }, { width, height }) {
    const unit = height / 12;
    const tiles = laid.slice(-6).map(({ tile }, index) => {
      const faces = tile.split("-").map(Number);
      return { tile, faces, upright: false, x: width / 2, y: (index + 3.5) * unit };
    });
    const placed = Object.entries(ends).map(([place, value]) => {
      return { place, value, x: width / 2, y: (place === "top" ? 1.5 : 10.5) * unit };
    });
    return { unit, tiles, ends: placed };
  },
  drawEnd: (button, { value }) => button.replaceChildren(String(value)),
  words: {
    valuesAt: (_state, place) => ({ place }),
    sentencesAt: () => ({
      name: "the %(place)s",
      move: "%(tile)s at the %(place)s",
      question: "%(tile)s at the %(place)s?",
      hint: "Try %(tile)s at the %(place)s.",
      youPlayed: "You put %(tile)s at the %(place)s.",
      theyPlayed: "%(name)s put %(tile)s at the %(place)s.",
      fits: "The %(place)s takes %(tile)s.",
      correction: "Put %(tile)s at the %(place)s instead.",
    }),
  },
});
