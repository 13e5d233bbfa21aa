import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { layOut, TOUCH_TARGET } from "../../static/js/table/layout.js";

/** One game's rounds, each a list of tables, from tests/js/positions.py. */
const ROUNDS = JSON.parse(readFileSync(process.env.POSITIONS, "utf8"));

/** The three screens, and the part of each that the page leaves for the tiles. */
const SPACES = [
  { width: 360, height: 640 },
  { width: 844, height: 390 },
  { width: 1440, height: 900 },
  { width: 360, height: 300 },
  { width: 548, height: 346 },
  { width: 1090, height: 590 },
];
const SLACK = 1e-6;

const tileBox = ({ x, y, upright }, unit) => ({
  x,
  y,
  width: upright ? unit : 2 * unit,
  height: upright ? 2 * unit : unit,
});
const square = ({ x, y }, side) => ({ x, y, width: side, height: side });
const gaps = (a, b) => [
  Math.abs(a.x - b.x) - (a.width + b.width) / 2,
  Math.abs(a.y - b.y) - (a.height + b.height) / 2,
];
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 - SLACK &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 - SLACK;
const touch = (a, b, unit) => {
  const [apart, shared] = gaps(a, b).sort((first, second) => second - first);
  return Math.abs(apart) < SLACK && shared < -unit + SLACK;
};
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

const CASES = ROUNDS.flatMap((tables, seed) =>
  SPACES.flatMap((space) =>
    tables.map((table) => ({
      ...layOut(table, space, { highest: Number(process.env.HIGHEST) }),
      table,
      space,
      where: `seed ${seed}, ${table.laid.length} tiles, at ${space.width}x${space.height}`,
    })),
  ),
);
const IS_LINE = ROUNDS[0][0].kind === "line";

test("nothing overlaps or leaves the table", () => {
  assert.ok(ROUNDS.length >= 1000);
  for (const { tiles, ends, unit, table, space, where } of CASES) {
    assert.equal(ends.length, Object.keys(table.ends).length, where);
    const boxes = [
      ...tiles.map((tile) => tileBox(tile, unit)),
      ...ends.map((end) => square(end, unit)),
    ];
    for (const box of boxes) {
      assert.ok(Math.abs(box.x - space.width / 2) <= (space.width - box.width) / 2, where);
      assert.ok(Math.abs(box.y - space.height / 2) <= (space.height - box.height) / 2, where);
      assert.ok(!boxes.some((other) => other !== box && overlap(box, other)), where);
    }
  }
});

test("a finger on the middle of an end touches no other end", () => {
  for (const { ends, where } of CASES) {
    for (const end of ends) {
      const under = ends.filter((other) => overlap(square(end, 1), square(other, TOUCH_TARGET)));
      assert.equal(under.length, 1, where);
    }
  }
});

test("halves touch their match, and doubles lie crosswise", () => {
  for (const { tiles, rows, unit, table, where } of CASES) {
    const earlier = rows.reduce((sum, row) => sum + row.earlier, 0);
    assert.equal(tiles.length + earlier, table.laid.length, where);
    const byName = new Map(tiles.map((tile) => [tile.tile, tile]));
    for (const { tile, before, value } of joins(table)) {
      const [placed, against] = [byName.get(tile), byName.get(before)];
      if (!against) continue;
      assert.ok(touch(halfBox(placed, value, unit), halfBox(against, value, unit), unit), where);
      if (isDouble(placed)) assert.notEqual(placed.upright, against.upright, where);
    }
  }
});

if (IS_LINE) {
  test("a new tile only zooms and pans those before it", () => {
    const shape = ({ tiles, unit }) =>
      tiles.map(({ x, y, upright, faces }) =>
        [(x - tiles[0].x) / unit, (y - tiles[0].y) / unit]
          .map((offset) => Math.round(offset * 100))
          .concat(upright, faces)
          .join(),
      );
    for (const tables of ROUNDS.filter((round) => round.length > 1)) {
      for (const space of SPACES) {
        const last = shape(layOut(tables.at(-1), space));
        for (const table of tables) {
          assert.deepEqual(shape(layOut(table, space)), last.slice(0, table.laid.length));
        }
      }
    }
  });
} else {
  test("every train has a row that a finger can hit, with its tiles inside and readable", () => {
    for (const { rows, tiles, unit, table, where } of CASES) {
      assert.deepEqual(rows.map(({ place }) => place).sort(), Object.keys(table.ends).sort());
      assert.ok(unit >= 18 && rows.every(({ height }) => height >= TOUCH_TARGET), where);
      const placeOf = new Map(table.laid.map(({ tile, place }) => [tile, place]));
      for (const tile of tiles) {
        const row = rows.find(({ place }) => place === placeOf.get(tile.tile));
        const { x, y, width, height } = tileBox(tile, unit);
        assert.ok(x - width / 2 >= row.left + row.labelWidth - SLACK, where);
        assert.ok(x + width / 2 <= row.left + row.width, where);
        assert.ok(y - height / 2 >= row.top + row.labelHeight, where);
        assert.ok(y + height / 2 <= row.top + row.height, where);
      }
    }
  });

  test("every train's newest tile is in view", () => {
    for (const { tiles, table, where } of CASES) {
      const newest = new Map(table.laid.map(({ place, tile }) => [place, tile]));
      const shown = new Set(tiles.map(({ tile }) => tile));
      for (const tile of newest.values()) assert.ok(shown.has(tile), where);
    }
  });
}
