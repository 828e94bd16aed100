// Has the server work out an edit of a grid, and applies it as one undo step.
import * as vscode from "vscode";
import type { Area, Operation, Place } from "../messages";
import type { Server } from "../server";

const REFUSAL_MS = 6000;

export class Board {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly server: Server) {}

  /** One at a time, so that keys pressed in a row act in order. */
  inTurn(work: () => Promise<unknown>): Promise<unknown> {
    this.queue = this.queue.then(work).catch((error: unknown) => {
      const reason = error instanceof Error ? error.message : String(error);
      vscode.window.setStatusBarMessage(`$(warning) Topple: ${reason.replaceAll("$(", "$ (")}`, REFUSAL_MS);
    });
    return this.queue;
  }

  /** It throws the reason if it cannot be done. */
  async apply(document: vscode.TextDocument, operation: Operation): Promise<Applied> {
    const version = document.version;
    const { edits, selection, stroke } = await this.server.edit(document, operation);
    if (document.version !== version) throw new Error("the text has changed meanwhile");
    const edit = new vscode.WorkspaceEdit();
    for (const { range, newText } of edits) {
      const { start, end } = range;
      edit.replace(document.uri, new vscode.Range(start.line, start.character, end.line, end.character), newText);
    }
    if (!(await vscode.workspace.applyEdit(edit))) throw new Error("the editor did not take the edit");
    return { selection, stroke };
  }
}

interface Applied {
  selection: Area | null;
  stroke: Place[];
}
