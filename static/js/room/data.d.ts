// What `lobby/room_context.py` writes into the page.

import type { Avatar, Rules } from "../session/wire.js";

export type Value = Rules[string];

export interface Option {
  name: string;
  label: string;
  explanation: string;
  kind: "switch" | "choice" | "number";
  /** Of a number, only the values that have a name. */
  choices: { value: Value; label: string }[];
  least: number | null;
  most: number | null;
}

export interface Preset {
  name: string;
  label: string;
  explanation: string;
  rules: Rules;
}

export interface RoomData {
  url: string;
  version: string;
  profile: { name: string; avatar: Avatar };
  avatars: Avatar[];
  options: Option[];
  presets: Preset[];
  turnSeconds: number[];
  seatLinkSeconds: number;
  sipsAge: number;
  winnerSips: number;
}
