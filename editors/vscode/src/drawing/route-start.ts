// The domino at which a route is to start, between the two calls of the command.

import * as vscode from "vscode";
import type { Place } from "../../../player/src/messages";
import { boxAt } from "./cursor";

export class RouteStart implements vscode.Disposable {
  private marked: { document: vscode.TextDocument; cell: Place } | undefined;
  private readonly frame = vscode.window.createTextEditorDecorationType({});
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.followEdit(event)),
    vscode.window.onDidChangeVisibleTextEditors(() => this.show()),
  );

  in(document: vscode.TextDocument): Place | undefined {
    return this.marked?.document === document ? this.marked.cell : undefined;
  }

  set(document: vscode.TextDocument, cell: Place | undefined): void {
    this.marked = cell && { document, cell };
    void vscode.commands.executeCommand("setContext", "topple.hasRouteStart", cell !== undefined);
    this.show();
  }

  dispose(): void {
    this.listeners.dispose();
    this.frame.dispose();
  }

  /** The mark stays with its domino when text comes or goes before that. */
  private followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    let cell = this.in(document);
    if (!cell) return;
    for (const { range, text } of contentChanges) {
      const [{ line, column }, lines]: [Place, string[]] = [cell, text.split("\n")];
      if (range.end.isAfter(new vscode.Position(line, column))) continue;
      const end = (lines.length > 1 ? 0 : range.start.character) + (lines.at(-1)?.length ?? 0);
      cell = {
        line: line + lines.length - 1 - (range.end.line - range.start.line),
        column: range.end.line === line ? column + end - range.end.character : column,
      };
    }
    this.set(document, cell);
  }

  private show(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const cell = this.in(editor.document);
      editor.setDecorations(this.frame, cell ? [boxAt(editor.document, cell, "editorWarning.foreground")] : []);
    }
  }
}
