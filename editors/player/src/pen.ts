// Turns the pointer's way across a grid into an edit.

import type { Point } from "./geometry";
import { type Area, isSamePlace, type Operation, type Place } from "./messages";

export const TOOLS = ["view", "draw", "push", "erase", "select", "stamp"] as const;
export type Tool = (typeof TOOLS)[number];

/** The pointer enters a cell only this near its middle, so that a diagonal does not become stairs. */
const REACH = 0.48;

export class Pen {
  tool: Tool = "view";
  selection: Area | null = null;
  /** The cells of the drag so far. */
  path: Place[] = [];
  /** The tool of this drag. The right button erases, whatever tool is chosen. */
  private held: Tool = "view";

  press({ x, y }: Point, isErasing: boolean): void {
    this.held = isErasing ? "erase" : this.tool;
    this.path = x < 0 || y < 0 ? [] : [{ line: Math.floor(y), column: Math.floor(x) }];
  }

  drag({ x, y }: Point): void {
    const goal = { line: Math.max(Math.floor(y), 0), column: Math.max(Math.floor(x), 0) };
    if (this.held === "draw" && Math.hypot(x - goal.column - 0.5, y - goal.line - 0.5) > REACH) return;
    for (let last = this.path.at(-1); last && !isSamePlace(last, goal); last = this.path.at(-1)) {
      const next = {
        line: last.line + Math.sign(goal.line - last.line),
        column: last.column + Math.sign(goal.column - last.column),
      };
      // Going back over a chain takes that part of it back.
      const earlier = this.held === "draw" ? this.path.findIndex((cell) => isSamePlace(cell, next)) : -1;
      this.path = earlier < 0 ? [...this.path, next] : this.path.slice(0, earlier + 1);
    }
  }

  /** The cells that are marked during a drag. */
  get trail(): Place[] {
    return this.held === "draw" || this.held === "erase" ? this.path : [];
  }

  /** The selection, as it would be if the drag ended now. */
  get box(): Area | null {
    const [from, to] = [this.path[0], this.path.at(-1)];
    if (this.held !== "select" || !from || !to) return this.selection;
    if (this.selection && contains(this.selection, from)) {
      const moved = ({ line, column }: Place): Place => ({
        line: line + to.line - from.line,
        column: column + to.column - from.column,
      });
      return { from: moved(this.selection.from), to: moved(this.selection.to), isBox: true };
    }
    const corner = (pick: (one: number, other: number) => number): Place => ({
      line: pick(from.line, to.line),
      column: pick(from.column, to.column),
    });
    return { from: corner(Math.min), to: corner(Math.max), isBox: true };
  }

  release(stamp: string, hasDomino: (cell: Place) => boolean): Operation | undefined {
    const { path, box, selection } = this;
    const [from, to] = [path[0], path.at(-1)];
    this.path = [];
    if (!from || !to) return undefined;
    switch (this.held) {
      case "erase":
        return { kind: "erase", cells: path };
      case "push":
        return { kind: "push", at: to };
      case "stamp":
        return { kind: "stamp", at: to, name: stamp };
      case "select":
        if (isSamePlace(from, to)) {
          this.selection = null;
          return hasDomino(from) ? { kind: "select", at: from } : undefined;
        }
        if (selection && contains(selection, from)) {
          return { kind: "move", selection, down: to.line - from.line, right: to.column - from.column };
        }
        this.selection = box;
        return undefined;
      default:
        if (path.length === 1) return { kind: "turn", at: from };
        return hasDomino(from) && hasDomino(to) ? { kind: "route", from, to } : { kind: "draw", stroke: [], path };
    }
  }
}

export function contains({ from, to }: Area, { line, column }: Place): boolean {
  return from.line <= line && line <= to.line && from.column <= column && column <= to.column;
}
