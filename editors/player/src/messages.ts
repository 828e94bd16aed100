// What passes between the core, an editor and the player. docs/protocol.md describes the timelines.

export interface GridTimeline {
  kind: "grid";
  summary: string;
  rows: string[];
  ticks: number[][];
  locks: [row: number, column: number, tick: number][];
  inputs: Port[];
  outputs: Port[];
  /** For each line with a setting, a title or a comment: the first column that cannot be drawn in. */
  text: [line: number, column: number][];
  /** The name of each input and of each output, if they have names. */
  names: [inputs: string[], outputs: string[]];
  words: [inputs: Word[], outputs: Word[]];
  parts: { name: string; area: [top: number, left: number, bottom: number, right: number] }[];
  /** What comes of `@table` and `@spec`, or else the first error, with inputs that show it. */
  check: { holds: boolean; message: string; inputs?: string; fault?: [row: number, column: number] } | null;
  /** The paths of other grids, which can be stamped. */
  stamps?: string[];
  /** Only for a grid that is written as a list: for each row, the line and column of each cell. */
  sources?: number[][];
}

export interface Word {
  name: string;
  width: number;
  /** In decimal. */
  value: string;
}

export type Port = [line: number, column: number, isOn: boolean];

export interface PegsTimeline {
  kind: "pegs";
  summary: string;
  pegs: string[];
  disks: number;
  start: number[][];
  goal: number[][];
  numbers: number[];
  moves: string;
  lines: [first: number, count: number, stride: number][];
  columns: [move: number, column: number][];
  illegal: (Place & { from: number | null; to: number | null }) | null;
  verdict: "unreadable" | "illegal" | "over-budget" | "unfinished" | "solved" | "optimal";
  /** The moves of each phase so far, beside the fewest. */
  phases: string | null;
  optimal: number | null;
  budget: number | null;
  /** The move after which the budget could no longer be met. */
  doomed: number | null;
  /** A best move after the last one. */
  next: [from: number, to: number] | null;
}

export type Timeline = GridTimeline | PegsTimeline;

/** Counted from 0, in characters. */
export interface Place {
  line: number;
  column: number;
}

export type ToPlayer =
  /** Another document is to be shown, so nothing of the one before may stay. */
  | { type: "open" }
  | { type: "timeline"; timeline: Timeline }
  /** `isChosen` unless an edit moved it. */
  | { type: "cursor"; place: Place; isChosen: boolean }
  /** The document has no timeline, for this reason. */
  | { type: "problem"; message: string }
  | { type: "edited"; selection: Area | null }
  | { type: "refused"; message: string };

export type FromPlayer =
  { type: "undo" | "redo" | "save" } | { type: "reveal"; place: Place } | { type: "edit"; operation: Operation };

export const STAMPS = ["and", "or", "xor", "not", "fork", "crossing", "delay"];

/** A box has both corners inside. An ordinary selection ends before `to`. */
export interface Area {
  from: Place;
  to: Place;
  isBox: boolean;
}

export type Operation =
  | { kind: "play"; from: number; to: number }
  | { kind: "draw"; stroke: Place[]; path: Place[] }
  | { kind: "put"; at: Place; text: string }
  | { kind: "route"; from: Place; to: Place; ticks?: number | undefined }
  | { kind: "stamp"; at: Place; name: string }
  | { kind: "move" | "copy"; selection: Area; down: number; right: number }
  | { kind: "transform"; selection: Area; name: string }
  | { kind: "erase"; cells: Place[] }
  | { kind: "switch"; input: number }
  | { kind: "inputs"; values: string }
  | { kind: "turn" | "push" | "select" | "insertRow" | "insertColumn" | "deleteRow" | "deleteColumn"; at: Place };

export function isSamePlace(one: Place, other: Place | undefined): boolean {
  return one.line === other?.line && one.column === other.column;
}
