import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

/** A folder may import only from the layers below its own. Every folder must be here. */
const LAYERS = [
  ["pages", "lobby", "tournaments", "offline", "live", "replay", "lesson", "puzzle", "mistakes"],
  ["review", "fair", "notifications"],
  ["table"],
  ["table/input", "table/moments"],
  ["table/hand", "table/endings"],
  ["table/seats", "table/panels"],
  ["table/words"],
  ["boards/*"],
  ["boards"],
  ["device"],
  ["state", "tiles"],
  ["lib"],
];
const TABLES_PUBLIC_MODULE = "table/table.js";

const ROOT = new URL("../../static/js/", import.meta.url);
const SOURCES = Object.fromEntries(
  readdirSync(ROOT, { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .map((name) => [name, readFileSync(new URL(name, ROOT), "utf8")]),
);

const kindOf = (name) => name.match(/^boards\/([^/]+)\//)?.[1];
const layerOf = (name) =>
  LAYERS.findIndex((layer) => layer.includes(kindOf(name) ? "boards/*" : posix.dirname(name)));

/** Any mention of another module counts: an import of a value or a type, or a re-export. */
const importsOf = (name, sources) =>
  [...(sources[name] ?? "").matchAll(/["`](\.\.?\/[^"`]+\.js)["`]/g)].map(([, relative]) =>
    posix.join(posix.dirname(name), relative),
  );

function faultOfImport(name, imported) {
  if (posix.dirname(name) === posix.dirname(imported)) return null;
  if (kindOf(imported)) return "reaches into a kind of board";
  const isInside = (each) => each.startsWith("table/");
  if (isInside(imported) && !isInside(name) && imported !== TABLES_PUBLIC_MODULE) {
    return "goes round the table's public module";
  }
  return layerOf(imported) > layerOf(name) ? null : "imports from a layer that is not below it";
}

function importsItself(name, sources) {
  const reached = new Set(importsOf(name, sources));
  for (const each of reached) for (const next of importsOf(each, sources)) reached.add(next);
  return reached.has(name);
}

function asksTheKind(name, sources) {
  if (kindOf(name) || name === "boards/boards.js") return false;
  const kinds = Object.keys(sources).map(kindOf).filter(Boolean).join("|");
  const asking = String.raw`"(${kinds})"|\b(table|dataset)\.kind\b|data-kind`;
  return new RegExp(asking).test(sources[name]);
}

function faultsIn(sources) {
  return Object.keys(sources).flatMap((name) =>
    [
      layerOf(name) < 0 && "is in a folder that has no layer",
      ...importsOf(name, sources).map((imported) => faultOfImport(name, imported)),
      importsItself(name, sources) && "is in a cycle",
      asksTheKind(name, sources) && "asks which kind of board it has",
    ]
      .filter(Boolean)
      .map((fault) => `${name} ${fault}`),
  );
}

test("imports go one way, and only a board's own folder knows its kind", () => {
  assert.deepEqual(faultsIn(SOURCES), []);
});

test("every folder that has a layer exists", () => {
  const folders = Object.keys(SOURCES).map((name) =>
    kindOf(name) ? "boards/*" : posix.dirname(name),
  );
  assert.deepEqual(new Set(folders), new Set(LAYERS.flat()));
});

for (const [name, planted, fault] of [
  ["emblems/emblem.js", "", "is in a folder that has no layer"],
  ["table/emblems/emblem.js", "", "is in a folder that has no layer"],
  ["loose.js", "", "is in a folder that has no layer"],
  ["lib/dom.js", 'import "../state/types.js";', "imports from a layer that is not below it"],
  ["lesson/page.js", 'import "../live/coach.js";', "imports from a layer that is not below it"],
  [
    "boards/line/words.js",
    'import "../../table/table.js";',
    "imports from a layer that is not below it",
  ],
  [
    "live/page.js",
    '/** @import {Hand} from "../table/hand/hand.js" */',
    "goes round the table's public module",
  ],
  ["table/table.js", 'import("../boards/line/board.js");', "reaches into a kind of board"],
  ["boards/line/board.js", 'import "../trains/layout.js";', "reaches into a kind of board"],
  ["lib/tabs.js", 'export { Socket } from "./socket.js";', "is in a cycle"],
  ["table/hand/hand.js", 'if (kind === "trains") plan();', "asks which kind of board it has"],
  ["live/coach.js", "TIPS[state.table.kind];", "asks which kind of board it has"],
]) {
  test(`a planted fault is found: ${name} ${fault}`, () => {
    const faults = faultsIn({ ...SOURCES, [name]: `${SOURCES[name] ?? ""}\n${planted}` });
    assert.ok(faults.includes(`${name} ${fault}`), faults.join("\n"));
  });
}
