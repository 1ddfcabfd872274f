// The server under test, on core 0. CPU and memory cover its whole process tree.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const TICK_US = 10_000;

function usage(pid) {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  const pss = /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"));
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" ").filter(Boolean),
  );
  return children
    .map(usage)
    .reduce((sum, child) => ({ us: sum.us + child.us, kb: sum.kb + child.kb }), {
      us: (Number(stat[11]) + Number(stat[12])) * TICK_US,
      kb: Number(pss?.[1] ?? 0),
    });
}

export async function startServer(command, origins) {
  const child = spawn("taskset", ["-c", "0", ...command], {
    detached: true,
    stdio: ["ignore", "ignore", "inherit"],
  });
  const running = () => child.exitCode === null && child.signalCode === null;
  const kill = () => running() && process.kill(-child.pid, "SIGKILL");
  process.on("exit", kill);
  for (const origin of origins) {
    while (!(await fetch(origin).catch(() => false))) {
      if (!running()) throw new Error("the server did not start");
      await sleep(100);
    }
  }
  return { usage: () => usage(child.pid), kill: () => kill() && once(child, "exit") };
}
