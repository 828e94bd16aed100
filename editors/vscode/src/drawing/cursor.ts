// The cursor and the selection, as cells.
import * as vscode from "vscode";
import type { Area, Place } from "../messages";

/** A box on short lines cannot show its whole width, so the last one that was selected is kept. */
let kept: { editor: vscode.TextEditor; shown: string; area: Area } | undefined;

export function cellOf(document: vscode.TextDocument, { line, character }: vscode.Position): Place {
  return { line, column: [...document.lineAt(line).text.slice(0, character)].length };
}

/** The end of its line, if that is too short. */
export function positionOf(document: vscode.TextDocument, { line, column }: Place): vscode.Position {
  const row = Math.min(line, document.lineCount - 1);
  return new vscode.Position(row, [...document.lineAt(row).text].slice(0, column).join("").length);
}

export function cursorCell({ document, selection }: vscode.TextEditor): Place {
  return cellOf(document, selection.active);
}

/** The cursor cannot stand beyond the text, so this pads it, as a part of the last undo step. */
export async function goTo(editor: vscode.TextEditor, cell: Place): Promise<void> {
  const { document } = editor;
  const newLines = Math.max(cell.line - document.lineCount + 1, 0);
  const end = document.lineAt(cell.line - newLines).range.end;
  const spaces = cell.column - (newLines ? 0 : cellOf(document, end).column);
  if (newLines > 0 || spaces > 0) {
    const padding = "\n".repeat(newLines) + " ".repeat(spaces);
    await editor.edit((edit) => edit.insert(end, padding), { undoStopBefore: false, undoStopAfter: false });
  }
  const position = positionOf(document, cell);
  editor.selection = new vscode.Selection(position, position);
  editor.revealRange(editor.selection);
  // The window echoes each selection. A late echo would undo the next step, so this waits for it.
  await vscode.commands.executeCommand("noop");
}

export function selectedArea(editor: vscode.TextEditor): Area {
  const { document, selections, selection } = editor;
  if (kept?.editor === editor && kept.shown === JSON.stringify(selections)) return kept.area;
  if (selections.length === 1) {
    return { from: cellOf(document, selection.start), to: cellOf(document, selection.end), isBox: false };
  }
  const filled = selections.filter(({ isEmpty }) => !isEmpty);
  const lines = selections.flatMap(({ start, end }) => [start.line, end.line]);
  const columns = filled.flatMap(({ start, end }) => [
    cellOf(document, start).column,
    cellOf(document, end).column - 1,
  ]);
  if (!columns.length) throw new Error("select some dominoes first");
  return {
    from: { line: Math.min(...lines), column: Math.min(...columns) },
    to: { line: Math.max(...lines), column: Math.max(...columns) },
    isBox: true,
  };
}

export function select(editor: vscode.TextEditor, area: Area): void {
  const at = (line: number, column: number): vscode.Position => positionOf(editor.document, { line, column });
  const lines = Array.from({ length: area.to.line - area.from.line + 1 }, (_, index) => area.from.line + index);
  editor.selections = lines.map(
    (line) => new vscode.Selection(at(line, area.from.column), at(line, area.to.column + 1)),
  );
  kept = { editor, shown: JSON.stringify(editor.selections), area };
}
