// Takes what is typed away from the editor, which would insert it and so shift the row.

import * as vscode from "vscode";

interface Typed {
  text: string;
}

/**
 * Only one extension can have these commands. If another has them, as the Vim ones do, the manifest's
 * key bindings stand in for them while `topple.isTypingTaken` is set.
 */
export function captureTyping(editor: vscode.TextEditor, onText: (text: string) => unknown): vscode.Disposable {
  // A dead key or an input method writes drafts, of which only the last counts.
  let draft: string | undefined;
  const redraft = ({ text }: Typed): void => {
    draft = text;
  };
  const handlers: Record<string, (typed: Typed) => unknown> = {
    type: (typed) => (draft === undefined ? onText(typed.text) : redraft(typed)),
    compositionStart: () => redraft({ text: "" }),
    compositionType: redraft,
    replacePreviousChar: redraft,
    compositionEnd: () => {
      if (draft) onText(draft);
      draft = undefined;
    },
  };
  const held: vscode.Disposable[] = [];
  let isTaken = false;
  for (const [name, handle] of Object.entries(handlers)) {
    const run = (typed: Typed): unknown =>
      vscode.window.activeTextEditor === editor
        ? handle(typed)
        : vscode.commands.executeCommand(`default:${name}`, typed);
    try {
      held.push(vscode.commands.registerCommand(name, run));
    } catch {
      isTaken ||= name === "type";
    }
  }
  void vscode.commands.executeCommand("setContext", "topple.isTypingTaken", isTaken);
  return vscode.Disposable.from(...held);
}
