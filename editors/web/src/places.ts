// Between the core's lines and columns, the player's cells, and the editor's offsets.

import type { ChangeSet, ChangeSpec, Text } from "@codemirror/state";
import type { Place } from "../../player/src/messages";
import type { Change, Point, Range } from "./protocol";

export function pointAt(text: Text, offset: number): Point {
  const line = text.lineAt(offset);
  return [line.number - 1, offset - line.from];
}

export function rangeAt(text: Text, { from, to }: { from: number; to: number }): Range {
  return [pointAt(text, from), pointAt(text, to)];
}

export function offsetOf(text: Text, [row, column]: Point): number {
  if (row >= text.lines) return text.length;
  const line = text.line(row + 1);
  return Math.min(line.from + column, line.to);
}

export function spanOf(text: Text, [from, to]: Range): { from: number; to: number } {
  return { from: offsetOf(text, from), to: offsetOf(text, to) };
}

/** The player counts characters, and not UTF-16 units. */
export function placeAt(text: Text, offset: number): Place {
  const line = text.lineAt(offset);
  return { line: line.number - 1, column: [...line.text.slice(0, offset - line.from)].length };
}

export function offsetOfPlace(text: Text, { line, column }: Place): number {
  const written = line < text.lines ? text.line(line + 1).text : "";
  return offsetOf(text, [line, [...written].slice(0, column).join("").length]);
}

export function toEditor(text: Text, changes: Change[]): ChangeSpec {
  return changes.map(({ from, to, text: insert }) => ({ ...spanOf(text, [from, to]), insert }));
}

/** The last comes first, so that each one's places still hold when its turn comes. */
export function toCore(before: Text, changes: ChangeSet): Change[] {
  const all: Change[] = [];
  changes.iterChanges((from, to, _from, _to, inserted) =>
    all.push({ from: pointAt(before, from), to: pointAt(before, to), text: inserted.toString() }),
  );
  return all.reverse();
}

/** One change that makes a text into another, and leaves their common start and end alone. */
export function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
