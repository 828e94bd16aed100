// Turns the pointer's way across a grid into an edit.
import type { Operation, Place } from "../messages";
import type { Point } from "./geometry";

/** The pointer enters a cell only this near its middle, so that a diagonal does not become stairs. */
const REACH = 0.48;

export class Pen {
  /** The cells of the drag so far. */
  path: Place[] = [];

  press({ x, y }: Point): void {
    this.path = x < 0 || y < 0 ? [] : [{ line: Math.floor(y), column: Math.floor(x) }];
  }

  drag({ x, y }: Point): void {
    const goal = { line: Math.floor(y), column: Math.floor(x) };
    if (x < 0 || y < 0 || Math.hypot(x - goal.column - 0.5, y - goal.line - 0.5) > REACH) return;
    for (let last = this.path.at(-1); last && !isSame(last, goal); last = this.path.at(-1)) {
      const next = {
        line: last.line + Math.sign(goal.line - last.line),
        column: last.column + Math.sign(goal.column - last.column),
      };
      // Going back over the path takes that part of it back.
      const earlier = this.path.findIndex((cell) => isSame(cell, next));
      this.path = earlier < 0 ? [...this.path, next] : this.path.slice(0, earlier + 1);
    }
  }

  release(isErasing: boolean, hasDomino: (cell: Place) => boolean): Operation | undefined {
    const { path } = this;
    const [from, to] = [path[0], path.at(-1)];
    this.path = [];
    if (!from || !to) return undefined;
    if (path.length === 1) return isErasing ? { kind: "put", at: from, text: " " } : { kind: "turn", at: from };
    if (isErasing) return undefined;
    return hasDomino(from) && hasDomino(to) ? { kind: "route", from, to } : { kind: "draw", stroke: [], path };
  }
}

function isSame(one: Place, other: Place): boolean {
  return one.line === other.line && one.column === other.column;
}
