// node players.js PORT MATCHES SECONDS [--new-sockets]
// Keeps that many matches going flat out, and prints the moves a second that opponents saw.

const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const { io } = require("socket.io-client");

const [port, matches, seconds] = process.argv.slice(2).map(Number);
const opensNewSockets = process.argv.includes("--new-sockets");
const origin = `http://127.0.0.1:${port}`;
const WARM_UP_MS = 2000;
let movesSeen = 0;

async function ask(route, fields) {
  const response = await fetch(`${origin}/games/tiles/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields),
  });
  return response.json();
}

const connect = () => io(`${origin}/tiles`, { forceNew: true, transports: ["websocket"] });

async function sitDown(matchID, playerID, credentials, kept) {
  const socket = kept ?? connect();
  const payload = { type: "lay", args: [[6, 5]], playerID, credentials };
  const move = (version) =>
    socket.emit("update", { type: "MAKE_MOVE", payload }, version, matchID, playerID);
  const over = new Promise((resolve) => {
    socket.off("update").on("update", (id, { _stateID: version, ctx }) => {
      if (id !== matchID) return;
      const isOnTurn = String(version % 2) === playerID;
      if (isOnTurn) movesSeen += 1;
      if (ctx.gameover) resolve(kept ?? socket.disconnect());
      else if (isOnTurn) move(version);
    });
  });
  socket.emit("sync", matchID, playerID, credentials, 2);
  await once(socket, "sync");
  return { move, over };
}

async function seatMatch(sockets) {
  const { matchID } = await ask("create", { numPlayers: 2 });
  const joined = [];
  // Neither connects until both have joined, since connecting writes the list of players back.
  for (const playerID of ["0", "1"]) {
    const answer = await ask(`${matchID}/join`, { playerID, playerName: `seat ${playerID}` });
    joined.push([playerID, answer.playerCredentials, sockets[playerID]]);
  }
  const [opener] = await Promise.all(joined.map((player) => sitDown(matchID, ...player)));
  return { ...opener, sockets };
}

async function keepPlaying(first) {
  for (let opener = first; ; opener = await seatMatch(first.sockets)) {
    opener.move(0);
    await opener.over;
  }
}

async function main() {
  const openers = [];
  while (openers.length < matches) {
    openers.push(await seatMatch(opensNewSockets ? [] : [connect(), connect()]));
  }
  openers.forEach(keepPlaying);
  await sleep(WARM_UP_MS);
  const before = movesSeen;
  await sleep(seconds * 1000);
  process.stdout.write(`${(movesSeen - before) / seconds}\n`, () => process.exit());
}

main();
