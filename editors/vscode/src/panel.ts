// The playback panel, as the editor sees it. A file's text reaches the page only in messages, never as markup.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import * as vscode from "vscode";
import type { FromPlayer, Place, ToPlayer } from "./messages";
import type { Server } from "./server";

const PLAYABLE = ["domino", "hanoi"];
const TYPING_PAUSE_MS = 150;

export class Panel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private document: vscode.TextDocument | undefined;
  /** The player has not yet been sent this document. */
  private isNew = true;
  private timer: NodeJS.Timeout | undefined;
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document !== this.document) return;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.update(), TYPING_PAUSE_MS);
    }),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.markCursor(textEditor)),
    vscode.window.onDidChangeActiveTextEditor((editor) => {
      if (editor && editor.document !== this.document && isPlayable(editor.document)) this.show(editor.document);
    }),
  );

  constructor(
    private readonly home: vscode.Uri,
    private readonly server: Server,
  ) {}

  play(document: vscode.TextDocument | undefined): void {
    if (!document || !isPlayable(document)) {
      void vscode.window.showInformationMessage("Open a .dom or .hanoi file to play it.");
      return;
    }
    this.panel ??= this.open();
    this.panel.reveal();
    this.show(document);
  }

  dispose(): void {
    this.listeners.dispose();
    this.panel?.dispose();
  }

  private open(): vscode.WebviewPanel {
    const roots = ["dist", "media"].map((folder) => vscode.Uri.joinPath(this.home, folder));
    const options = { enableScripts: true, localResourceRoots: roots, retainContextWhenHidden: true };
    const panel = vscode.window.createWebviewPanel("topple.player", "Topple", vscode.ViewColumn.Beside, options);
    panel.webview.html = readFileSync(vscode.Uri.joinPath(this.home, "media", "player.html").fsPath, "utf8")
      .replaceAll("$SOURCE", panel.webview.cspSource)
      .replaceAll("$HOME", panel.webview.asWebviewUri(this.home).toString());
    panel.webview.onDidReceiveMessage((message: FromPlayer) => {
      if (message.type === "reveal") void this.reveal(message.place);
      else if (this.document) this.show(this.document);
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.document = undefined;
    });
    return panel;
  }

  private show(document: vscode.TextDocument): void {
    if (!this.panel) return;
    this.panel.title = `Play ${posix.basename(document.uri.path)}`;
    this.document = document;
    this.isNew = true;
    void this.update();
  }

  private async update(): Promise<void> {
    const document = this.document;
    if (!document) return;
    const version = document.version;
    const isCurrent = (): boolean => document === this.document && version === document.version;
    try {
      const timeline = await this.server.timeline(document);
      if (!timeline || !isCurrent()) return;
      this.send({ type: "timeline", timeline, isNew: this.isNew });
      this.isNew = false;
      for (const editor of vscode.window.visibleTextEditors) this.markCursor(editor);
    } catch (error) {
      if (isCurrent()) this.send({ type: "problem", message: error instanceof Error ? error.message : String(error) });
    }
  }

  private markCursor({ document, selection: { active } }: vscode.TextEditor): void {
    if (document !== this.document) return;
    const before = document.lineAt(active.line).text.slice(0, active.character);
    this.send({ type: "cursor", place: { line: active.line, column: [...before].length } });
  }

  private async reveal({ line, column }: Place): Promise<void> {
    const document = this.document;
    if (!document || line >= document.lineCount) return;
    const at = new vscode.Position(line, [...document.lineAt(line).text].slice(0, column).join("").length);
    const editor = vscode.window.visibleTextEditors.find((visible) => visible.document === document);
    const viewColumn = editor?.viewColumn ?? vscode.ViewColumn.One;
    await vscode.window.showTextDocument(document, { viewColumn, selection: new vscode.Range(at, at) });
  }

  private send(message: ToPlayer): void {
    void this.panel?.webview.postMessage(message);
  }
}

function isPlayable(document: vscode.TextDocument): boolean {
  return PLAYABLE.includes(document.languageId);
}
