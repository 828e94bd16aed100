// What the page asks of the core, and what it gets. core/src/requests.rs is the other side.

import type { Area, Operation, Timeline } from "../../player/src/messages";

/** What an answer is judged against. What is left out is taken from the answer. */
export interface Puzzle {
  disks?: number | undefined;
  /** The peg on which the tower must end. */
  to?: string | undefined;
}

export interface File extends Puzzle {
  name: string;
  text: string;
}

/** The text of each grid, by its name. */
export type Grids = Record<string, string>;

/** A line and a column in UTF-16 units, each from 0. */
export type Point = [line: number, column: number];
export type Range = [from: Point, to: Point];

export interface Change {
  from: Point;
  to: Point;
  text: string;
}

export interface Diagnostic {
  range: Range;
  severity: "error" | "warning" | "info";
  code: string;
  message: string;
  related: { range: Range; message: string }[];
}

export interface Report {
  hints: [at: Point, label: string][];
  tokens: [range: Range, kind: string][];
  diagnostics: Diagnostic[];
  summary: string;
  notes: string[];
  /** Some diagnostics wait for `finish`. */
  isUnfinished: boolean;
}

export interface Action {
  title: string;
  isFix: boolean;
  isSearch: boolean;
  refusal: string | null;
}

/** For each kind of request: its parameters, and its answer. */
export interface Requests {
  open: [{ file: File; others: File[] }, null];
  change: [{ changes: Change[] }, null];
  finish: [object, null];
  decode: [{ name: string; bytes: number[] }, File];
  uses: [{ grids: Grids }, Record<string, string[]>];
  hasStale: [{ grids: Grids }, boolean];
  buildStale: [{ grids: Grids }, { texts: Grids; warnings: string[] }];
  rename: [{ grids: Grids; from: string; to: string }, Grids];
  report: [{ visible: Range }, Report];
  hover: [{ at: Point }, { range: Range; paragraphs: string[]; picture: string } | null];
  completion: [{ at: Point }, { label: string; detail: string; change: Change }[]];
  format: [object, Change[]];
  actions: [{ range: Range }, Action[]];
  act: [{ range: Range; title: string }, { changes: Change[]; warnings: string[]; bestSoFar: string | null }];
  edit: [{ operation: Operation }, { changes: Change[]; selection: Area | null }];
  timeline: [object, Timeline | null];
  stacks: [object, [statement: string, stack: string][]];
  picture: [{ animated: boolean }, string];
}

/** The first message to a worker. */
export interface Start {
  module: WebAssembly.Module;
}

/** The worker answers each request, in order, with JSON or with why it has stopped. */
export type FromWorker = { json: string } | { done: number; words: string } | { failure: string };
