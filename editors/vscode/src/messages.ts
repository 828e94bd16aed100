// What passes between the server, the extension and the player. docs/protocol.md describes the timelines.

export interface GridTimeline {
  kind: "grid";
  summary: string;
  rows: string[];
  ticks: number[][];
  locks: [row: number, column: number, tick: number][];
}

export interface PegsTimeline {
  kind: "pegs";
  summary: string;
  pegs: string[];
  disks: number;
  from: number;
  to: number;
  moves: string;
  lines: [first: number, count: number, stride: number][];
}

export type Timeline = GridTimeline | PegsTimeline;

/** Counted from 0, in characters. */
export interface Place {
  line: number;
  column: number;
}

export type ToPlayer =
  | { type: "timeline"; timeline: Timeline; isNew: boolean }
  | { type: "cursor"; place: Place }
  | { type: "problem"; message: string };

export type FromPlayer = { type: "ready" } | { type: "reveal"; place: Place };
