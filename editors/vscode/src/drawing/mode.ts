// The draw mode, in which the cursor keys lay a chain and typing overwrites.
import * as vscode from "vscode";
import type { Operation, Place } from "../messages";
import type { Board } from "./board";
import { cursorCell, goTo } from "./cursor";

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

  constructor(private readonly board: Board) {
    this.status.text = "$(edit) DRAW: arrows lay a chain, Alt and an arrow goes, Esc leaves";
    this.status.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
    this.status.command = "topple.draw";
  }

  toggle(editor: vscode.TextEditor): void {
    if (this.typing) this.leave();
    else this.enter(editor);
  }

  private enter(editor: vscode.TextEditor): void {
    // Only one extension can have this command, so it is only held while drawing.
    this.typing = vscode.commands.registerCommand("type", (typed: { text: string }) =>
      vscode.window.activeTextEditor === editor
        ? this.board.inTurn(() => this.overwrite(editor, typed.text))
        : vscode.commands.executeCommand("default:type", typed),
    );
    this.status.show();
    void vscode.commands.executeCommand("setContext", "topple.isDrawing", true);
  }

  leave(): void {
    this.typing?.dispose();
    this.typing = undefined;
    [this.stroke, this.steps] = [[], []];
    this.status.hide();
    void vscode.commands.executeCommand("setContext", "topple.isDrawing", false);
  }

  lay(editor: vscode.TextEditor, step: Step): Promise<void> {
    const [cell, next, last] = [cursorCell(editor), beside(editor, step), this.stroke.at(-1)];
    const goesOn = last?.line === cell.line && last.column === cell.column;
    const [stroke, path] = goesOn ? [this.stroke, [next]] : [[], [cell, next]];
    return this.takeStep(editor, { kind: "draw", stroke, path }, next);
  }

  go(editor: vscode.TextEditor, step: Step): Promise<void> {
    return goTo(editor, beside(editor, step));
  }

  async takeBack(editor: vscode.TextEditor): Promise<void> {
    const step = this.steps.pop();
    if (!step) return;
    if (step.hasEdited) await vscode.commands.executeCommand("undo");
    this.stroke = step.stroke;
    await goTo(editor, step.cell);
  }

  dispose(): void {
    this.leave();
    this.status.dispose();
  }

  /** After a push letter the cursor stays, so that the chain can go on from it. */
  private overwrite(editor: vscode.TextEditor, text: string): Promise<void> {
    if (text === "\n") return this.go(editor, { down: 1, right: 0 });
    const next = beside(editor, { down: 0, right: /^[a-z]$/i.test(text) ? 0 : text.length });
    return this.takeStep(editor, { kind: "put", at: cursorCell(editor), text }, next);
  }

  private async takeStep(editor: vscode.TextEditor, operation: Operation, next: Place): Promise<void> {
    const [cell, version] = [cursorCell(editor), editor.document.version];
    const { stroke } = await this.board.apply(editor.document, operation);
    this.steps.push({ cell, stroke: this.stroke, hasEdited: editor.document.version !== version });
    this.stroke = stroke;
    await goTo(editor, next);
  }
}

function beside(editor: vscode.TextEditor, { down, right }: Step): Place {
  const { line, column } = cursorCell(editor);
  return { line: Math.max(line + down, 0), column: Math.max(column + right, 0) };
}
