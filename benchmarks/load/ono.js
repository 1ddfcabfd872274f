// A table of four ONO clients. Its seats are spread over `origins`, and reconnect as the page does.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { postJson, request } from "./http.js";

const SEATS = [0, 1, 2, 3];

/** Given `onFinished`, the players leave after one round; otherwise they play on. */
export async function ono({ origins, index, allSeated, onState, onFinished }) {
  // A loopback address of its own for each table, so that per-address limits stay switched on.
  const localAddress = `127.1.${Math.floor(index / 250) % 250}.${(index % 250) + 1}`;
  const visit = async (number) => {
    const origin = origins[number % origins.length];
    const { cookies } = await request(`${origin}/`, { localAddress });
    const csrf = cookies.find((cookie) => cookie.startsWith("csrftoken="))?.split("=")[1] ?? "";
    return { Cookie: cookies.join("; "), Origin: origin, "X-CSRFToken": csrf };
  };
  const visitors = await Promise.all(SEATS.map(visit));
  const { code } = await postJson(
    `${origins[0]}/api/tables/`,
    { seats: 4, rules: { preset: "ono" } },
    { localAddress, headers: visitors[0] },
  );

  let lastId = 0;
  let finished = false;
  const sockets = [];
  const waiting = new Map();
  const send = (seat, message) => {
    if (sockets[seat].readyState !== WebSocket.OPEN) return;
    sockets[seat].send(JSON.stringify({ ...message, id: `c${++lastId}` }));
  };

  function connect(seat) {
    const headers = visitors[seat];
    const url = `${headers.Origin.replace("http", "ws")}/ws/tables/${code}/`;
    const socket = new WebSocket(url, { headers, localAddress, perMessageDeflate: false });
    sockets[seat] = socket;
    let phase;
    socket.on("error", () => {}); // "close" follows.
    socket.on("close", async () => {
      await sleep(250 + 1000 * Math.random());
      if (!finished) connect(seat);
    });
    socket.on("message", (data) => {
      const { type, ack, version, view, ...rest } = JSON.parse(data);
      if (type === "error" && rest.code !== "stale") {
        throw new Error(`table ${code} refused a command: ${JSON.stringify(rest)}`);
      }
      if (type !== "state") return;
      waiting.get(ack)?.();
      const ended = view.phase === "over" && phase !== "over";
      phase = view.phase;
      if (view.seat === null || phase === "waiting") return;
      onState(seat, version, view);
      if (ended && seat === 0) onFinished ? leave() : send(0, { type: "start" });
    });
    return socket;
  }

  function leave() {
    finished = true;
    for (const socket of sockets) socket.close();
    onFinished();
  }

  for (const seat of SEATS) {
    await once(connect(seat), "open");
    send(seat, { type: "sit", name: `Player ${seat}` });
    await new Promise((seated) => waiting.set(`c${lastId}`, seated));
  }
  allSeated.then(() => send(0, { type: "start" }));
  return (seat, action, view) => send(seat, { type: "act", turn: view.turn, action });
}
