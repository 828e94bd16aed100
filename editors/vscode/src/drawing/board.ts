// Has the server work out an edit of a grid, and applies it as one undo step.
import * as vscode from "vscode";
import type { Area, Operation, Place } from "../../../player/src/messages";
import type { Server } from "../server";
import { clearNotice, refuse } from "./notice";

export class Board {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly server: Server) {}

  /** Work is done one piece at a time, so that keys pressed in a row act in order. */
  inTurn(work: () => Promise<unknown>, onRefusal: (reason: string) => void = refuse): Promise<unknown> {
    this.queue = this.queue
      .then(clearNotice)
      .then(work)
      .catch((error: unknown) => onRefusal(error instanceof Error ? error.message : String(error)));
    return this.queue;
  }

  /** Throws the reason if the operation cannot be done. */
  async apply(document: vscode.TextDocument, operation: Operation): Promise<Applied> {
    const version = document.version;
    const edited = await this.server.edit(document, operation);
    if (!edited) throw new Error("it was stopped");
    if (document.version !== version) throw new Error("the text has changed meanwhile");
    const { edits, selection, stroke } = edited;
    // The editor reports an edit that changes nothing as one that has failed.
    if (edits.length === 0) return { selection, stroke };
    const edit = new vscode.WorkspaceEdit();
    for (const { range, newText } of edits) {
      const { start, end } = range;
      edit.replace(document.uri, new vscode.Range(start.line, start.character, end.line, end.character), newText);
    }
    if (!(await vscode.workspace.applyEdit(edit))) throw new Error("the file cannot be changed; it may be read-only");
    return { selection, stroke };
  }
}

interface Applied {
  selection: Area | null;
  stroke: Place[];
}
