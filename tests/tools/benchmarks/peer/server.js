// node server.js DATABASE_URL PORT MOVES
// boardgame.io on PostgreSQL, with a game that holds a Duel's worth of tiles and checks no rule.

const { PostgresStore } = require("bgio-postgres");
const { Origins, Server } = require("boardgame.io/server");

const [databaseUrl, port, movesInAMatch] = process.argv.slice(2);
const HAND = 7;
const halves = [...Array(7).keys()];
const tiles = halves.flatMap((high) => halves.slice(0, high + 1).map((low) => [high, low]));

function lay({ G }, tile) {
  G.laid.push(tile);
  if (G.laid.length > 2 * HAND) G.laid.shift();
}

const game = {
  name: "tiles",
  disableUndo: true,
  setup: () => ({
    hands: [0, 1].map((seat) => tiles.slice(seat * HAND, (seat + 1) * HAND)),
    pile: tiles.slice(2 * HAND),
    laid: [],
  }),
  moves: { lay: { move: lay, client: false } },
  turn: { minMoves: 1, maxMoves: 1 },
  endIf: ({ ctx }) => ctx.turn > Number(movesInAMatch) && { draw: true },
  playerView: ({ G, playerID }) => ({ hand: G.hands[playerID], pile: G.pile.length, laid: G.laid }),
};

const db = new PostgresStore(databaseUrl, { logging: false });
Server({ games: [game], db, origins: [Origins.LOCALHOST] }).run({
  port: { host: "127.0.0.1", port: Number(port) },
});
