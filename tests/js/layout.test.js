import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { LETTER_SIDE, layOutLine, letterCentre } from "../../static/js/boards/line/layout.js";
import { layOutTrains } from "../../static/js/boards/trains/layout.js";
import { TOUCH_TARGET } from "../../static/js/lib/taps.js";

/** One game's rounds, each a list of tables, from tests/js/positions.py. */
const ROUNDS = JSON.parse(readFileSync(process.env.POSITIONS, "utf8"));
const HIGHEST = Number(process.env.HIGHEST);
const IS_LINE = ROUNDS[0][0].kind === "line";
const layOut = IS_LINE ? layOutLine : layOutTrains;
const FLOOR = 20;

/** What each page leaves for the tiles, with the floor and the text that its stylesheet sets. */
const NORMAL = { smallest: FLOOR, text: 12.8 };
const LARGE = { smallest: 26, text: 18 };
const SPACES = {
  "a phone": { width: 360, height: 300, ...NORMAL },
  "a phone, above a summary": { width: 360, height: IS_LINE ? 182 : 222, ...NORMAL },
  "a phone in large print": { width: 360, height: IS_LINE ? 220 : 270, ...LARGE },
  "a phone on its side": { width: 532, height: 346, ...NORMAL },
  "a desktop": { width: 1080, height: 590, ...NORMAL, text: 16.8 },
  ...(IS_LINE && { "a phone, between four plates": { width: 268, height: 300, ...NORMAL } }),
};
const SLACK = 1e-6;

const tileBox = ({ x, y, upright }, unit) => ({
  x,
  y,
  width: upright ? unit : 2 * unit,
  height: upright ? 2 * unit : unit,
});
const square = ({ x, y }, side) => ({ x, y, width: side, height: side });
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 - SLACK &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 - SLACK;
const touch = (a, b, unit) => {
  const across = Math.abs(a.x - b.x) - (a.width + b.width) / 2;
  const down = Math.abs(a.y - b.y) - (a.height + b.height) / 2;
  return Math.abs(Math.max(across, down)) < SLACK && Math.min(across, down) < -unit + SLACK;
};
const isWithin = (box, { left, top, width, height }) =>
  Math.abs(box.x - left - width / 2) <= (width - box.width) / 2 + SLACK &&
  Math.abs(box.y - top - height / 2) <= (height - box.height) / 2 + SLACK;
function areApart(boxes) {
  for (let one = 1; one < boxes.length; one += 1) {
    for (let other = 0; other < one; other += 1) {
      if (overlap(boxes[one], boxes[other])) return false;
    }
  }
  return true;
}
const isDouble = ({ faces }) => faces[0] === faces[1];

/** The half that shows `value`, or the whole of a double. */
function halfBox(tile, value, unit) {
  if (isDouble(tile)) return tileBox(tile, unit);
  const shift = (tile.faces.indexOf(value) - 0.5) * unit;
  const centre = tile.upright ? { x: tile.x, y: tile.y + shift } : { x: tile.x + shift, y: tile.y };
  return square(centre, unit);
}

/** Each tile with the one that it was played against, and the number that they share. */
function joins(table) {
  const tips = {};
  return table.laid.flatMap(({ tile, place, outer }) => {
    const start = place === "up" || place === "down" ? table.spinner : table.laid[0].tile;
    const before = tips[place] ?? (table.kind === "line" ? start : null);
    tips[place] = tile;
    const [high, low] = tile.split("-").map(Number);
    return place && before ? [{ tile, before, value: high + low - outer }] : [];
  });
}

/** Each table is laid out once in each space, and must pass every one of these. */
const CHECKS = {
  "half a tile is 20 px or more": ({ unit }) => unit >= FLOOR - SLACK,

  "every end is shown": ({ ends }, table) => ends.length === Object.keys(table.ends).length,

  "nothing overlaps or leaves the board"({ tiles, folds = [], ends, unit, caption = 0 }, _, space) {
    const letters = IS_LINE ? ends.map((end) => letterCentre(end, unit)) : [];
    const laid = [
      ...tiles.map((tile) => tileBox(tile, unit)),
      ...folds.map((fold) => square(fold, unit)),
    ];
    const tags = letters.map((letter) => square(letter, LETTER_SIDE * unit));
    const discs = ends.map((end) => square(end, unit));
    const inside = { left: 0, top: 0, width: space.width, height: space.height - caption };
    // A letter's tag is tucked against its own disc, so the two are never compared.
    return (
      areApart([...laid, ...discs]) &&
      tags.every((tag) => !laid.some((box) => overlap(tag, box))) &&
      areApart(tags) &&
      [...laid, ...tags, ...discs].every((box) => isWithin(box, inside))
    );
  },

  "a finger on the middle of an end touches no other end": ({ ends }) =>
    areApart(ends.map((end) => square(end, (TOUCH_TARGET + 1) / 2))),

  "halves touch their match, and doubles lie crosswise"({ tiles, rows = [], unit }, table) {
    const byName = new Map(tiles.map((tile) => [tile.tile, tile]));
    const isLow = rows.some(({ height, labelHeight }) => height - labelHeight < 2 * FLOOR + 4);
    return joins(table).every(({ tile, before, value }) => {
      const [placed, against] = [byName.get(tile), byName.get(before)];
      if (!placed || !against) return true;
      if (isDouble(placed) && !isLow && placed.upright === against.upright) return false;
      return touch(halfBox(placed, value, unit), halfBox(against, value, unit), unit);
    });
  },

  "the spinner, and the newest tile at each end, are in view"({ tiles }, { laid, spinner }) {
    const newest = new Map(
      laid.filter(({ place }) => place).map(({ place, tile }) => [place, tile]),
    );
    const wanted = [...newest.values(), ...(spinner ? [spinner] : [])];
    return wanted.every((name) => tiles.some(({ tile }) => tile === name));
  },

  ...(IS_LINE ? lineChecks() : trainChecks()),
};

function lineChecks() {
  return {
    "there is a fold just when tiles are out of view": ({ tiles, folds }, { laid }) =>
      folds.length > 0 === tiles.length < laid.length,
  };
}

function trainChecks() {
  return {
    "the tiles out of view are counted": ({ tiles, rows }, { laid }) =>
      rows.reduce((sum, { earlier }) => sum + earlier, tiles.length) === laid.length,

    "every train has a row that a finger can hit": ({ rows }, { ends }) =>
      Object.keys(ends).every(
        (place) => rows.find((row) => row.place === place).height >= TOUCH_TARGET,
      ),

    "the station is on the board, and clear of every row"({ station, rows }, _, space) {
      const box = square(station, 2 * station.radius);
      const boxOf = (row) => ({ ...row, x: row.left + row.width / 2, y: row.top + row.height / 2 });
      return isWithin(box, { left: 0, top: 0, ...space }) && areApart([box, ...rows.map(boxOf)]);
    },

    "every train leads away from the station": ({ tiles, ends, station }, { laid }) =>
      tiles.every(({ tile, x }) => {
        const end = ends.find(({ place }) => place === laid.find((one) => one.tile === tile).place);
        return (x - station.x) * (end.x - x) > 0;
      }),

    "tiles keep to their own track"({ tiles, rows, unit }, { laid }) {
      const placeOf = new Map(laid.map(({ tile, place }) => [tile, place]));
      return tiles.every((tile) => {
        const row = rows.find(({ place }) => place === placeOf.get(tile.tile));
        return isWithin(tileBox(tile, unit), {
          left: row.left + (row.heading > 0 ? row.labelWidth + row.indent : 0),
          top: row.top + row.labelHeight,
          width: row.width - row.labelWidth - row.indent,
          height: row.height - row.labelHeight,
        });
      });
    },
  };
}

for (const [name, space] of Object.entries(SPACES)) {
  test(`every table can be seen on ${name}`, () => {
    const view = { ...space, aspect: space.width / space.height, seat: null, highest: HIGHEST };
    const failures = ROUNDS.flatMap((tables, seed) =>
      tables.flatMap((table) => {
        const scene = layOut(table, space, view);
        return Object.keys(CHECKS)
          .filter((rule) => !CHECKS[rule](scene, table, space))
          .map((rule) => `seed ${seed}, ${table.laid.length} tiles at ${scene.unit} px: ${rule}`);
      }),
    );
    assert.deepEqual(failures.slice(0, 5), []);
  });
}

if (IS_LINE) {
  test("with no floor nothing is folded, and a new tile only zooms and pans those before it", () => {
    const shape = ({ tiles, unit }) =>
      tiles.map(({ x, y, upright, faces }) =>
        [(x - tiles[0].x) / unit, (y - tiles[0].y) / unit]
          .map((offset) => Math.round(offset * 100))
          .concat(upright, faces)
          .join(),
      );
    for (const tables of ROUNDS.filter((round) => round.length > 1)) {
      for (const space of [SPACES["a phone"], SPACES["a desktop"]]) {
        const last = shape(layOut(tables.at(-1), space));
        assert.equal(last.length, tables.at(-1).laid.length);
        for (const table of tables) {
          assert.deepEqual(shape(layOut(table, space)), last.slice(0, table.laid.length));
        }
      }
    }
  });
}
