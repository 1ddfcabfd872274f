// What the voice socket carries. `docs/voice.md` explains it; `signalling/wire.py` is the source.

import type { ErrorMessage, PongMessage } from "../session/wire.js";

export type MicrophoneState = "on" | "muted" | "off";
export type MicrophoneTrouble = "no_https" | "no_permission" | "no_microphone" | "microphone_busy";

export interface Welcome {
  type: "welcome";
  player: string;
  ice_servers: RTCIceServer[];
  relay_only: boolean;
  /** Milliseconds to give each attempt at a link. */
  patience: number;
}

export interface Peer {
  player: string;
  call: string;
  microphone: MicrophoneState;
  you_offer: boolean;
}

export interface Signal {
  link: string;
  description?: RTCSessionDescriptionInit | null;
  candidates?: string[];
}

export type VoiceMessage =
  | Welcome
  | { type: "peers"; peers: Peer[] }
  | { type: "left"; player: string }
  | ({ type: "signal"; from: string } & Signal)
  | { type: "echo"; sdp: string; lasts: number }
  | PongMessage
  | ErrorMessage;
