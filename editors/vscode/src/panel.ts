// The playback panel, as the editor sees it. A file's text reaches the page only in messages, never as markup.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import * as vscode from "vscode";
import type { Place } from "../../player/src/messages";
import type { Board } from "./drawing/board";
import { cursorCell, positionOf } from "./drawing/cursor";
import type { Server } from "./server";
import type { FromWebview, SavedPanel, ToWebview } from "./webview-messages";

const VIEW_TYPE = "topple.player";
const PLAYABLE = ["domino", "hanoi"];
const TYPING_PAUSE_MS = 150;
/** The timeline of a long text takes a while to pass on, and must not hold up its hints or the next key. */
const CHARACTERS_PER_MS_OF_PAUSE = 2000;
const LONGEST_PAUSE_MS = 1500;

export class Panel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  /** The document that it shows. */
  document: vscode.TextDocument | undefined;
  private timer: NodeJS.Timeout | undefined;
  /** The version in which the cursor was last seen. */
  private cursorVersion = 0;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly home: vscode.Uri,
    private readonly server: Server,
    private readonly board: Board,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (this.isShown(document)) this.updateSoon(document);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.markCursor(textEditor, true)),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (editor && !this.isShown(editor.document) && isPlayable(editor.document)) this.show(editor.document);
      }),
      // A proof may end, or the file of a part may change, with no edit here.
      vscode.languages.onDidChangeDiagnostics(({ uris }) => {
        const { document } = this;
        if (document && uris.some((uri) => uri.toString() === document.uri.toString())) this.updateSoon(document);
      }),
      vscode.workspace.onDidRenameFiles(({ files }) => void this.followRename(files)),
      vscode.workspace.onDidDeleteFiles(() => void this.update()),
      server.onDidStart(() => void this.update()),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, saved: SavedPanel | undefined) => this.restore(panel, saved),
      }),
    );
  }

  play(document: vscode.TextDocument | undefined): void {
    if (!document || !isPlayable(document)) {
      void vscode.window.showInformationMessage("Open a .dom or .hanoi file to play it.");
      return;
    }
    const options = { retainContextWhenHidden: true };
    this.panel ??= this.fill(vscode.window.createWebviewPanel(VIEW_TYPE, "Topple", vscode.ViewColumn.Beside, options));
    this.panel.reveal();
    this.show(document);
  }

  dispose(): void {
    this.listeners.dispose();
    this.panel?.dispose();
  }

  private async restore(panel: vscode.WebviewPanel, saved: SavedPanel | undefined): Promise<void> {
    const opening = saved && vscode.workspace.openTextDocument(vscode.Uri.parse(saved.uri));
    // The file may have gone since.
    const document = await opening?.then(undefined, () => undefined);
    if (!document || this.panel) return panel.dispose();
    this.panel = this.fill(panel);
    this.show(document);
  }

  /** The file itself may have been renamed, or a folder above it. */
  private async followRename(files: vscode.FileRenameEvent["files"]): Promise<void> {
    const path = this.document?.uri.path ?? "";
    const moved = files.find(({ oldUri }) => `${path}/`.startsWith(`${oldUri.path}/`));
    if (!moved) return;
    const uri = moved.newUri.with({ path: moved.newUri.path + path.slice(moved.oldUri.path.length) });
    this.show(await vscode.workspace.openTextDocument(uri));
  }

  private isShown(document: vscode.TextDocument): boolean {
    return document.uri.toString() === this.document?.uri.toString();
  }

  private fill(panel: vscode.WebviewPanel): vscode.WebviewPanel {
    const roots = ["dist", "media"].map((folder) => vscode.Uri.joinPath(this.home, folder));
    panel.webview.options = { enableScripts: true, localResourceRoots: roots };
    const read = (path: string): string => readFileSync(vscode.Uri.joinPath(this.home, path).fsPath, "utf8");
    panel.webview.html = read("media/panel.html")
      .replace("$PLAYER", read("dist/player.html"))
      .replaceAll("$SOURCE", panel.webview.cspSource)
      .replaceAll("$HOME", panel.webview.asWebviewUri(this.home).toString());
    panel.webview.onDidReceiveMessage((message: FromWebview) => {
      void this.board.inTurn(
        () => this.receive(message),
        (reason) => this.send({ type: "refused", message: reason }),
      );
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.document = undefined;
    });
    return panel;
  }

  private async receive(message: FromWebview): Promise<void> {
    const document = await this.openDocument();
    if (!document) return;
    if (message.type === "ready") return this.show(document);
    if (message.type === "reveal") return this.reveal(document, message.place);
    if (message.type === "save") return void (await document.save());
    if (message.type === "edit") {
      const { selection } = await this.board.apply(document, message.operation);
      this.send({ type: "edited", selection });
    } else {
      // These commands act on the editor that has the focus.
      await vscode.window.showTextDocument(document, { viewColumn: this.textColumn(document) });
      await vscode.commands.executeCommand(message.type);
      this.panel?.reveal(undefined, false);
      this.send({ type: "edited", selection: null });
    }
    await this.update();
  }

  /** Closing a file's tab also closes its document, which is then opened again without a tab. */
  private async openDocument(): Promise<vscode.TextDocument | undefined> {
    const closed = this.document;
    if (!closed?.isClosed) return closed;
    const reopened = await vscode.workspace.openTextDocument(closed.uri).then(undefined, () => undefined);
    // Another file may have been chosen meanwhile.
    if (this.document !== closed) return this.document;
    if (reopened) this.document = reopened;
    else this.send({ type: "problem", message: `${posix.basename(closed.uri.path)} is no longer there.` });
    return reopened;
  }

  /** Where the text is, or else a column in which it does not hide the panel. */
  private textColumn(document: vscode.TextDocument): vscode.ViewColumn {
    const editor = vscode.window.visibleTextEditors.find((visible) => visible.document === document);
    const { One, Two } = vscode.ViewColumn;
    return editor?.viewColumn ?? (this.panel?.viewColumn === One ? Two : One);
  }

  private show(document: vscode.TextDocument): void {
    if (!this.panel) return;
    this.panel.title = `Play ${posix.basename(document.uri.path)}`;
    this.document = document;
    this.send({ type: "open" });
    this.send({ type: "file", uri: document.uri.toString() });
    void this.update();
  }

  private updateSoon(document: vscode.TextDocument): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), pauseAfterTyping(document));
  }

  private async update(): Promise<void> {
    clearTimeout(this.timer);
    const document = await this.openDocument();
    if (!document) return;
    const version = document.version;
    const isCurrent = (): boolean => document === this.document && version === document.version;
    try {
      const timeline = await this.server.timeline(document);
      if (!isCurrent()) return;
      if (!timeline) throw new Error("Only a grid or a Hanoi script can be played.");
      this.send({ type: "timeline", timeline });
      for (const editor of vscode.window.visibleTextEditors) this.markCursor(editor, false);
    } catch (error) {
      if (isCurrent()) this.send({ type: "problem", message: error instanceof Error ? error.message : String(error) });
    }
  }

  private markCursor(editor: vscode.TextEditor, hasMoved: boolean): void {
    const { document } = editor;
    if (document !== this.document) return;
    const isChosen = hasMoved && document.version === this.cursorVersion;
    this.cursorVersion = document.version;
    this.send({ type: "cursor", place: cursorCell(editor), isChosen });
  }

  private async reveal(document: vscode.TextDocument, place: Place): Promise<void> {
    const at = positionOf(document, place);
    const viewColumn = this.textColumn(document);
    // With the focus in the text, the next Space would be typed into the grid.
    const options = { viewColumn, selection: new vscode.Range(at, at), preserveFocus: true };
    await vscode.window.showTextDocument(document, options);
  }

  private send(message: ToWebview): void {
    void this.panel?.webview.postMessage(message);
  }
}

function pauseAfterTyping(document: vscode.TextDocument): number {
  const length = document.offsetAt(new vscode.Position(document.lineCount, 0));
  return Math.min(TYPING_PAUSE_MS + length / CHARACTERS_PER_MS_OF_PAUSE, LONGEST_PAUSE_MS);
}

function isPlayable(document: vscode.TextDocument): boolean {
  return PLAYABLE.includes(document.languageId);
}
