// The tools of a grid, and the edits that they ask for.

import type { Clock } from "./clock";
import type { GridScene } from "./grid";
import type { Area, FromPlayer, Operation, Place } from "./messages";
import { contains, Pen, type Tool } from "./pen";

const ARROWS: Record<string, [down: number, right: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** What the tools need of the playback that they belong to. */
interface Owner {
  readonly grid: GridScene | undefined;
  readonly clock: Clock;
  setOff(operation: Operation): void;
}

export class Tools {
  readonly pen = new Pen();
  stamp = "and";
  /** Why the last edit was refused, until another succeeds or the grid changes. */
  refusal = "";
  private readonly waiting: FromPlayer[] = [];
  /** The selection came with the answer to an edit, so it already fits the rows that are still to come. */
  private isSelectionAhead = false;

  constructor(
    private readonly post: (message: FromPlayer) => void,
    private readonly playback: Owner,
  ) {}

  get isEditing(): boolean {
    return this.pen.tool !== "view";
  }

  /** Every edit has been answered. */
  get isIdle(): boolean {
    return this.waiting.length === 0;
  }

  choose(tool: Tool): void {
    [this.pen.tool, this.pen.selection, this.refusal] = [tool, null, ""];
    if (this.isEditing) this.playback.clock.jump(Infinity);
  }

  release(): void {
    const { grid } = this.playback;
    const hasDomino = ({ line, column }: Place): boolean => grid?.sourceAt({ x: column, y: line }) !== undefined;
    const operation = this.pen.release(this.stamp, hasDomino);
    if (operation?.kind === "push") this.playback.setOff(operation);
    else if (operation) this.edit(operation);
    // The first chain on a blank sheet is pushed at once, so that it falls.
    const start = operation?.kind === "draw" && grid?.isBlank && operation.path[0];
    if (start) this.playback.setOff({ kind: "push", at: start });
  }

  /** Says whether the key was one for undo or redo. */
  pressHistory({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    if (!(ctrlKey || metaKey) || (letter !== "z" && letter !== "y")) return false;
    this.send({ type: letter === "y" || shiftKey ? "redo" : "undo" });
    return true;
  }

  /** Says whether the key was one of the tools'. */
  press({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
    const [{ selection }, arrow] = [this.pen, ARROWS[key]];
    if (ctrlKey || metaKey || altKey || shiftKey) return false;
    if (key === "d") this.choose(this.pen.tool === "draw" ? "view" : "draw");
    else if (key === "Escape") this.choose("view");
    else if (selection && arrow) this.edit({ kind: "move", selection, down: arrow[0], right: arrow[1] });
    else if (selection && ["Delete", "Backspace"].includes(key)) {
      const cells = this.playback.grid?.cells ?? [];
      this.edit({ kind: "erase", cells: cells.filter((cell) => contains(selection, cell)) });
    } else return false;
    return true;
  }

  transform(name: string): void {
    if (this.pen.selection) this.edit({ kind: "transform", selection: this.pen.selection, name });
  }

  /** The editor has answered the oldest edit, with what is selected now or with why it is refused. */
  settle(outcome: { selection: Area | null } | { message: string }): void {
    // An answer that nothing waits for is about the document before this one.
    if (!this.waiting.shift()) return;
    if ("selection" in outcome) [this.pen.selection, this.isSelectionAhead] = [outcome.selection, true];
    this.refusal = "message" in outcome ? outcome.message : "";
    // What was to follow a refused edit counted on it.
    if (this.refusal) this.waiting.length = 0;
    const [next] = this.waiting;
    // Keys may come faster than the answers, and each acts on the selection that the one before has left.
    if (next?.type === "edit" && "selection" in next.operation) {
      next.operation.selection = this.pen.selection ?? next.operation.selection;
    }
    if (next) this.post(next);
  }

  /** The selection stays with its dominoes when lines come or go above them. */
  followRows(before: string[], after: string[]): void {
    if (before.join("\n") !== after.join("\n")) this.refusal = "";
    if (this.pen.selection && !this.isSelectionAhead) this.pen.selection = followed(this.pen.selection, before, after);
    this.isSelectionAhead = false;
  }

  edit(operation: Operation): void {
    this.send({ type: "edit", operation });
  }

  send(message: FromPlayer): void {
    if (this.waiting.push(message) === 1) this.post(message);
  }
}

/** Where the selected cells are after an edit, or `null` if the edit has changed them. */
function followed({ from, to, isBox }: Area, before: string[], after: string[]): Area | null {
  const cells = (rows: string[], down: number): string =>
    rows
      .slice(from.line + down, to.line + down + 1)
      .map((row) => row.slice(from.column, to.column + 1).trimEnd())
      .join("\n")
      .trimEnd();
  const grown = after.length - before.length;
  const isEditBelow = before.slice(0, to.line + 1).every((row, line) => row === after[line]);
  const down = isEditBelow ? 0 : grown;
  if (from.line + down < 0 || cells(after, down) !== cells(before, 0)) return null;
  return { from: { ...from, line: from.line + down }, to: { ...to, line: to.line + down }, isBox };
}
