// The cursor and the selection, as cells.
import * as vscode from "vscode";
import { type Area, isSamePlace, type Place } from "../../../player/src/messages";

/** A box on short lines cannot show its whole width, so the last one that was selected is kept. */
let kept: { editor: vscode.TextEditor; shown: string; area: Area } | undefined;

/** The real cursor cannot stand beyond the text. It then waits at `real`, and a box shows the cell. */
let beyond: { editor: vscode.TextEditor; real: vscode.Position; cell: Place } | undefined;

const marker = vscode.window.createTextEditorDecorationType({});

export function cellOf(document: vscode.TextDocument, { line, character }: vscode.Position): Place {
  return { line, column: [...document.lineAt(line).text.slice(0, character)].length };
}

/** The end of its line, if that is too short. */
export function positionOf(document: vscode.TextDocument, { line, column }: Place): vscode.Position {
  const row = Math.min(line, document.lineCount - 1);
  return new vscode.Position(row, [...document.lineAt(row).text].slice(0, column).join("").length);
}

export function cursorCell(editor: vscode.TextEditor): Place {
  const { document, selection } = editor;
  if (beyond?.editor === editor && selection.isEmpty && selection.active.isEqual(beyond.real)) return beyond.cell;
  return cellOf(document, selection.active);
}

/** It changes no text, so it adds no undo step. */
export async function goTo(editor: vscode.TextEditor, cell: Place): Promise<void> {
  const real = positionOf(editor.document, cell);
  beyond = isSamePlace(cell, cellOf(editor.document, real)) ? undefined : { editor, real, cell };
  editor.setDecorations(marker, beyond ? [boxAt(editor.document, cell, "editorCursor.foreground")] : []);
  editor.selection = new vscode.Selection(real, real);
  editor.revealRange(editor.selection);
  // The window echoes each selection. A late echo would undo the next step, so this waits for it.
  await vscode.commands.executeCommand("noop");
}

/** Forgets a cell beyond the text once the user has put the cursor somewhere. */
export function followSelection({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
  const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
  if (beyond?.editor !== textEditor) return;
  if (kind === Keyboard || kind === Mouse || !textEditor.selection.active.isEqual(beyond.real)) {
    beyond = undefined;
    textEditor.setDecorations(marker, []);
  }
}

/** A frame around a cell, which may lie to the right of its line or below the last one. */
export function boxAt(document: vscode.TextDocument, cell: Place, colour: string): vscode.DecorationOptions {
  const line = Math.min(cell.line, document.lineCount - 1);
  const place = `position: absolute; left: ${cell.column}ch; top: ${100 * (cell.line - line)}%`;
  // A decoration has no place of its own, but this property takes any further style.
  const textDecoration = `none; ${place}; box-sizing: border-box; pointer-events: none`;
  const frame = { border: "1px solid", borderColor: new vscode.ThemeColor(colour), width: "1ch", height: "100%" };
  return {
    range: new vscode.Range(line, 0, line, 0),
    renderOptions: { before: { contentText: "", textDecoration, ...frame } },
  };
}

export function selectedArea(editor: vscode.TextEditor): Area {
  const { document, selections, selection } = editor;
  if (kept?.editor === editor && kept.shown === JSON.stringify(selections)) return kept.area;
  if (selections.length === 1 && !selection.isEmpty) {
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

export async function select(editor: vscode.TextEditor, area: Area): Promise<void> {
  const at = (line: number, column: number): vscode.Position => positionOf(editor.document, { line, column });
  const lines = Array.from({ length: area.to.line - area.from.line + 1 }, (_, index) => area.from.line + index);
  editor.selections = lines.map(
    (line) => new vscode.Selection(at(line, area.from.column), at(line, area.to.column + 1)),
  );
  kept = { editor, shown: JSON.stringify(editor.selections), area };
  await vscode.commands.executeCommand("noop");
}
