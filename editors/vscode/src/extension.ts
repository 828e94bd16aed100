import * as vscode from "vscode";
import { Board } from "./drawing/board";
import { registerDrawing } from "./drawing/commands";
import { Panel } from "./panel";
import { savePicture } from "./picture";
import { PATH_SETTING } from "./program";
import { Server } from "./server";

/** The running server is told of a change too, and must not be stopped in the middle of that. */
const SETTINGS_PAUSE_MS = 700;

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const started = new Server(context.extensionUri);
  const board = new Board(started);
  const panel = new Panel(context.extensionUri, started, board);
  let restarting: NodeJS.Timeout | undefined;
  server = started;
  context.subscriptions.push(
    panel,
    registerDrawing(started, board),
    vscode.commands.registerCommand("topple.play", (source?: vscode.Uri | { uri: string }) =>
      panel.play(documentOf(source)),
    ),
    vscode.commands.registerCommand("topple.savePicture", () =>
      savePicture(started, documentOf() ?? panel.document, false),
    ),
    vscode.commands.registerCommand("topple.saveAnimation", () =>
      savePicture(started, documentOf() ?? panel.document, true),
    ),
    vscode.commands.registerCommand("topple.restart", () => started.restart()),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (!event.affectsConfiguration(PATH_SETTING)) return;
      clearTimeout(restarting);
      restarting = setTimeout(() => void started.restart(), SETTINGS_PAUSE_MS);
    }),
    vscode.window.onDidChangeTextEditorVisibleRanges((event) => started.reportView(event.textEditor)),
  );
  await started.restart();
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}

/** The title bar's button passes a URI, a lens passes an object, and the palette passes nothing. */
function documentOf(source?: vscode.Uri | { uri: string }): vscode.TextDocument | undefined {
  const uri = source instanceof vscode.Uri ? source.toString() : source?.uri;
  const named = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri);
  return named ?? vscode.window.activeTextEditor?.document;
}
