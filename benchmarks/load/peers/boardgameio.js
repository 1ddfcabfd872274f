// boardgame.io with its default in-memory store.
import { createRequire } from "node:module";
import { act, deal, view } from "./game.js";

const require = createRequire(import.meta.url);
const { Server, Origins } = require("boardgame.io/server");
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const ono = {
  name: "ono",
  disableUndo: true,
  setup: ({ ctx }) => deal(ctx.numPlayers),
  turn: { activePlayers: ActivePlayers.ALL },
  playerView: ({ G, playerID }) => view(G, Number(playerID)),
  moves: {
    act: {
      client: false,
      move: ({ G, playerID }, action) =>
        act(G, Number(playerID), action) ? undefined : INVALID_MOVE,
    },
  },
};

Server({ games: [ono], origins: [Origins.LOCALHOST] }).run({ port: Number(process.argv[2]) });
