// The draw mode, in which the cursor keys lay a chain and typing overwrites.

import * as vscode from "vscode";
import { isSamePlace, type Operation, type Place } from "../../../player/src/messages";
import type { Board } from "./board";
import { cursorCell, goTo } from "./cursor";
import { captureTyping } from "./typing";

export interface Step {
  down: number;
  right: number;
}

export class DrawMode implements vscode.Disposable {
  private readonly status = vscode.window.createStatusBarItem("topple.draw", vscode.StatusBarAlignment.Left);
  private typing: vscode.Disposable | undefined;
  private stroke: Place[] = [];
  /** For each step: where the cursor was, the stroke of then, and whether it changed the text. */
  private steps: { cell: Place; stroke: Place[]; hasEdited: boolean }[] = [];
  /** The version of the text that the mode's own last step has left. */
  private version = 0;

  constructor(private readonly board: Board) {
    this.status.tooltip = "Arrows lay a chain, Alt and an arrow goes without drawing, and Escape leaves.";
    this.status.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
    this.status.command = "topple.draw";
  }

  toggle(editor: vscode.TextEditor): Thenable<unknown> {
    if (this.typing) return this.leave();
    this.typing = captureTyping(editor, (text) => this.board.inTurn(() => this.overwrite(editor, text)));
    this.showCell(editor);
    this.status.show();
    return vscode.commands.executeCommand("setContext", "topple.isDrawing", true);
  }

  leave(): Thenable<unknown> {
    this.typing?.dispose();
    this.typing = undefined;
    [this.stroke, this.steps] = [[], []];
    this.status.hide();
    return vscode.commands.executeCommand("setContext", "topple.isDrawing", false);
  }

  /** The editor's own indicator does not know of a cell beyond the text. */
  showCell(editor: vscode.TextEditor): void {
    const { line, column } = cursorCell(editor);
    this.status.text = `$(edit) DRAW at line ${line + 1}, column ${column + 1}. Esc leaves`;
  }

  lay(editor: vscode.TextEditor, step: Step): Promise<void> {
    this.forgetIfEdited(editor);
    const [cell, next] = [cursorCell(editor), beside(editor, step)];
    const [stroke, path] = isSamePlace(cell, this.stroke.at(-1)) ? [this.stroke, [next]] : [[], [cell, next]];
    return this.takeStep(editor, { kind: "draw", stroke, path }, next);
  }

  go(editor: vscode.TextEditor, step: Step): Promise<void> {
    const { line, column } = beside(editor, step);
    return this.goTo(editor, { line: Math.max(line, 0), column: Math.max(column, 0) });
  }

  /** After a push letter the cursor stays, so that the chain can go on from it. So it does after a block of rows. */
  overwrite(editor: vscode.TextEditor, text: string): Promise<void> {
    const next = beside(editor, { down: 0, right: /^[a-z]$|\n/i.test(text) ? 0 : text.length });
    return this.takeStep(editor, { kind: "put", at: cursorCell(editor), text }, next);
  }

  erase(editor: vscode.TextEditor): Promise<void> {
    const cell = cursorCell(editor);
    return this.takeStep(editor, { kind: "erase", cells: [cell] }, cell);
  }

  async takeBack(editor: vscode.TextEditor): Promise<void> {
    this.forgetIfEdited(editor);
    const step = this.steps.pop();
    if (!step) throw new Error("the last change was no step of the draw mode; Undo takes it back");
    if (step.hasEdited) await vscode.commands.executeCommand("undo");
    [this.stroke, this.version] = [step.stroke, editor.document.version];
    await this.goTo(editor, step.cell);
  }

  dispose(): void {
    void this.leave();
    this.status.dispose();
  }

  /** Once anything else has changed the text, an undo would no longer take back a step of the mode. */
  private forgetIfEdited({ document }: vscode.TextEditor): void {
    if (document.version !== this.version) [this.stroke, this.steps, this.version] = [[], [], document.version];
  }

  private async takeStep(editor: vscode.TextEditor, operation: Operation, next: Place): Promise<void> {
    this.forgetIfEdited(editor);
    const cell = cursorCell(editor);
    const { stroke } = await this.board.apply(editor.document, operation);
    this.steps.push({ cell, stroke: this.stroke, hasEdited: editor.document.version !== this.version });
    [this.stroke, this.version] = [stroke, editor.document.version];
    await this.goTo(editor, next);
  }

  private async goTo(editor: vscode.TextEditor, cell: Place): Promise<void> {
    await goTo(editor, cell);
    this.showCell(editor);
  }
}

function beside(editor: vscode.TextEditor, { down, right }: Step): Place {
  const { line, column } = cursorCell(editor);
  return { line: line + down, column: column + right };
}
