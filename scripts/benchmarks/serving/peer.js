// boardgame.io's server with its flat-file store. It prints its port and each seat's credentials.
const { INVALID_MOVE } = require("boardgame.io/core");
const { LobbyClient } = require("boardgame.io/client");
const { FlatFile, Server } = require("boardgame.io/server");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const name = "tic-tac-toe";

const game = {
  name,
  setup: () => ({ signs: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, square) {
      if (G.signs[square] !== null) return INVALID_MOVE;
      G.signs[square] = playerID;
    },
  },
  endIf({ G, ctx }) {
    const isTheirs = (square) => G.signs[square] === ctx.currentPlayer;
    if (LINES.some((line) => [...line].every(isTheirs))) return { winner: ctx.currentPlayer };
    if (!G.signs.includes(null)) return { draw: true };
  },
};

async function main(dir, count) {
  const server = Server({ games: [game], db: new FlatFile({ dir }), origins: false });
  const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
  const { port } = appServer.address();
  const lobby = new LobbyClient({ server: `http://127.0.0.1:${port}` });
  const tables = [];
  while (tables.length < count) {
    const { matchID } = await lobby.createMatch(name, { numPlayers: 2 });
    const seats = [];
    for (const playerID of ["0", "1"]) {
      const joined = await lobby.joinMatch(name, matchID, { playerID, playerName: playerID });
      seats.push({ port, match: matchID, player: playerID, key: joined.playerCredentials });
    }
    tables.push({ seats });
  }
  console.log(JSON.stringify(tables));
}

main(process.argv[2], Number(process.argv[3]));
