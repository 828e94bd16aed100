// The bar of tools above a grid, and the edits that its buttons and keys ask for.

import { type Area, type FromPlayer, type Operation, type Place, STAMPS } from "./messages";
import { element } from "./page";
import { contains, Pen, TOOLS, type Tool } from "./pen";

const ARROWS: Record<string, [down: number, right: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

export class Tools {
  readonly pen = new Pen();
  private readonly waiting: FromPlayer[] = [];
  private readonly stamps = element("stamps", HTMLSelectElement);

  constructor(
    private readonly post: (message: FromPlayer) => void,
    private readonly dominoes: () => Place[],
    private readonly onChoice: () => void,
  ) {
    const onClick = (id: string, act: () => void): void =>
      element(id, HTMLButtonElement).addEventListener("click", act);
    for (const tool of TOOLS) onClick(tool, () => this.choose(tool));
    for (const type of ["undo", "redo"] as const) onClick(type, () => this.send({ type }));
    onClick("rotate", () => this.transform("clockwise"));
    onClick("mirror", () => this.transform("leftRight"));
    this.stamps.append(...STAMPS.map((name) => new Option(name)));
    this.stamps.addEventListener("input", () => this.choose("stamp"));
  }

  get isEditing(): boolean {
    return this.pen.tool !== "view";
  }

  choose(tool: Tool): void {
    [this.pen.tool, this.pen.selection] = [tool, null];
    this.tell("");
    this.onChoice();
  }

  /** Shows why an edit was refused, until the next one succeeds. */
  private tell(refusal: string): void {
    element("refusal", HTMLElement).textContent = refusal;
  }

  show(): void {
    for (const tool of TOOLS) element(tool, HTMLButtonElement).ariaPressed = String(tool === this.pen.tool);
    for (const id of ["rotate", "mirror"]) element(id, HTMLButtonElement).disabled = !this.pen.selection;
  }

  release(hasDomino: (cell: Place) => boolean): void {
    const operation = this.pen.release(this.stamps.value, hasDomino);
    if (operation) this.edit(operation);
  }

  /** Says whether the key was one of the tools'. */
  press({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean {
    const [{ selection }, arrow, letter] = [this.pen, ARROWS[key], key.toLowerCase()];
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      this.send({ type: letter === "y" || shiftKey ? "redo" : "undo" });
    } else if (altKey || shiftKey) return false;
    else if (key === "d") this.choose(this.pen.tool === "draw" ? "view" : "draw");
    else if (key === "Escape") this.choose("view");
    else if (selection && arrow) this.edit({ kind: "move", selection, down: arrow[0], right: arrow[1] });
    else if (selection && ["Delete", "Backspace"].includes(key)) {
      this.edit({ kind: "erase", cells: this.dominoes().filter((cell) => contains(selection, cell)) });
    } else return false;
    return true;
  }

  private transform(name: string): void {
    if (this.pen.selection) this.edit({ kind: "transform", selection: this.pen.selection, name });
  }

  /** The editor has answered the oldest edit, with what is selected now or with why it is refused. */
  settle(outcome: { selection: Area | null } | { message: string }): void {
    if ("selection" in outcome) this.pen.selection = outcome.selection;
    this.tell("message" in outcome ? outcome.message : "");
    this.waiting.shift();
    const [next] = this.waiting;
    // Keys may come faster than the answers, and each acts on the selection that the one before has left.
    if (next?.type === "edit" && "selection" in next.operation) {
      next.operation.selection = this.pen.selection ?? next.operation.selection;
    }
    if (next) this.post(next);
  }

  edit(operation: Operation): void {
    this.send({ type: "edit", operation });
  }

  private send(message: FromPlayer): void {
    if (this.waiting.push(message) === 1) this.post(message);
  }
}
