// What the table socket carries. `docs/protocol.md` explains it; `games/wire/` is the source.

/** In the notation of `docs/rules.md`, such as "R7" or "W+4". */
export type Card = string;
export type Colour = "R" | "Y" | "G" | "B";
export type Avatar = string;
export type Level = "easy" | "medium" | "hard";
export type Reaction = "laugh" | "wow" | "cry" | "angry" | "clap" | "think";

/** Only the options that a page draws differently are named. */
export interface Rules {
  teams: boolean;
  target: number;
  sips: boolean;
  [option: string]: string | number | boolean;
}

export interface WaitingView {
  phase: "waiting";
  seat: number | null;
  next_commitment: string;
}

interface DealtView {
  seat: number | null;
  next_commitment: string;
  turn: number;
  current: number | null;
  counts: number[];
  top: Card;
  colour: Colour | null;
  direction: number;
  pending: number;
  exposed: number[];
  pile: number;
  drew: boolean;
  sips: number[];
  /** Milliseconds left for this turn. */
  timer: number | null;
  hand?: Card[];
  legal: string[];
}

export interface PlayingView extends DealtView {
  phase: "playing";
}

export interface OverView extends DealtView {
  phase: "over";
  winner: number;
  points: number;
  scores: number[];
}

export type RoundView = PlayingView | OverView;
export type View = WaitingView | RoundView;

export interface Entrant {
  id: string;
  name: string;
  avatar: Avatar;
  /** Null for a person. */
  level: Level | null;
}

export interface Player extends Entrant {
  side: number | null;
  host: boolean;
  present: boolean;
  covered: boolean;
  wants_rematch: boolean;
  score: number;
  wins: number;
}

export interface SheetRow extends Entrant {
  side: number | null;
  hand: Card[];
  points: number;
  score: number;
  won: boolean;
}

export interface Sheet {
  rows: SheetRow[];
  rules: Rules;
  counted: boolean;
  ends_match: boolean;
  replay_id: string;
}

export interface Roster {
  code: string;
  kind: "private" | "quick" | "practice";
  size: number;
  seats: (Player | null)[];
  queue: Player[];
  rules: Rules;
  preset: string | null;
  next_rules: Rules;
  next_preset: string | null;
  turn_seconds: number | null;
  locked: boolean;
  paused: boolean;
  running: boolean;
  round: number;
  commitment: string | null;
  /** Milliseconds until computer players take a quick match's empty seats. */
  fills_in: number | null;
  sheet: Sheet | null;
}

export interface You {
  player: string | null;
  host: boolean;
  can_sit: boolean;
  contributed: boolean;
}

export type TableEvent =
  | { type: "deal"; seat: number; card: Card }
  | { type: "play"; seat: number; card: Card; colour: Colour | null; jumped: boolean }
  | { type: "draw"; seat: number; count: number; reason: "turn" | "penalty" | "challenge" | "catch" }
  | { type: "pass"; seat: number }
  | { type: "skip"; seat: number }
  | { type: "reverse"; direction: number }
  | { type: "penalty"; seat: number; total: number }
  | { type: "challenge"; seat: number; against: number; guilty: boolean }
  | { type: "swap"; seat: number; other: number }
  | { type: "rotate"; direction: number }
  | { type: "call"; seat: number }
  | { type: "expose"; seat: number }
  | { type: "catch"; seat: number; by: number | null }
  | { type: "reshuffle"; count: number }
  | { type: "win"; seat: number; points: number; blocked: boolean }
  | { type: "timeout"; seat: number }
  | { type: "cover"; seat: number }
  | { type: "react"; seat: number; reaction: Reaction };

export interface StateMessage {
  type: "state";
  version: number;
  events: TableEvent[];
  view: View;
  ack?: string;
  table?: Roster;
  you?: You;
}

export interface PongMessage {
  type: "pong";
  version: number;
}

export interface HintMessage {
  type: "hint";
  id: string;
  turn: number;
  action: string | null;
}

export interface ErrorMessage {
  type: "error";
  id: string | null;
  code: string;
  message: string;
}

export type Message = StateMessage | PongMessage | HintMessage | ErrorMessage;

/** The `detail` of a session's `state` event. */
export interface StateChange {
  events: TableEvent[];
  /** The view before this one; null for the first. */
  previous: View | null;
  /** Just connected or reconnected, so there is nothing to animate. */
  fresh: boolean;
  /** Whether `table` and `you` came with this state, and so may have changed. */
  roster: boolean;
}
