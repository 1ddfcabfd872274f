// Colyseus at its leanest: each seat's view is sent at once as a message, with no 50 ms patch timer.
// Given a file name after the port, it saves each move there first, as ONO must; otherwise it keeps nothing.
import { DatabaseSync } from "node:sqlite";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { act, deal, view } from "./game.js";

function openStore(file) {
  const db = new DatabaseSync(file);
  db.exec(
    "pragma journal_mode = wal; pragma synchronous = normal; create table tables (id text primary key, game text)",
  );
  return db.prepare(
    "insert into tables values (?, ?) on conflict do update set game = excluded.game",
  );
}

const save = process.argv[3] && openStore(process.argv[3]);

class Table extends Room {
  maxClients = 4;
  patchRate = null;
  game = deal(4);
  version = 0;

  onCreate() {
    this.onMessage("act", (client, { action }) => {
      const seat = this.clients.indexOf(client);
      if (act(this.game, seat, action)) this.publish([{ seat, action }]);
    });
    this.onMessage("start", () => this.publish([]));
  }

  publish(events) {
    const version = ++this.version;
    save?.run(this.roomId, JSON.stringify(this.game));
    this.clients.forEach((client, seat) => {
      client.send("state", { version, events, view: view(this.game, seat) });
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("ono", Table);
await server.listen(Number(process.argv[2]), "127.0.0.1");
