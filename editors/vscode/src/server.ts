// Keeps the language server running.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { Position, TextEdit } from "vscode-languageclient/node";
import {
  CloseAction,
  type CloseHandlerResult,
  ErrorAction,
  LanguageClient,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import type { Area, Operation, Place, Timeline } from "../../player/src/messages";
import { findProgram, openPathSetting } from "./program";

const LANGUAGES = ["domino", "hanoi", "cards"];
const MOST_CRASHES = 3;
const OPENING_MS = 300;
const CRASH_MEMORY_MS = 3 * 60 * 1000;

interface Edited {
  edits: TextEdit[];
  selection: Area | null;
  stroke: Place[];
}

export class Server {
  private readonly log = vscode.window.createOutputChannel("Topple", { log: true });
  private client: LanguageClient | undefined;
  private crashes: number[] = [];
  /** The titles of the searches that the server is running. */
  private readonly searches = new Set<{ title: string }>();
  private starting = Promise.resolve();
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;

  constructor(private readonly home: vscode.Uri) {}

  /** One at a time, so that two restarts never leave two servers. */
  restart(): Promise<void> {
    this.starting = this.starting.then(() => this.stop()).then(() => this.start());
    return this.starting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.reportEndedSearches();
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  timeline(document: vscode.TextDocument): Promise<Timeline | null> {
    return this.ask("topple/timeline", document);
  }

  picture(document: vscode.TextDocument, isAnimated: boolean): Promise<string | null> {
    return this.ask("topple/picture", document, { isAnimated });
  }

  /** Gives `null` for a route that was stopped. The server has then said why. */
  edit(document: vscode.TextDocument, operation: Operation): Promise<Edited | null> {
    return this.ask("topple/edit", document, { operation });
  }

  follow(
    document: vscode.TextDocument,
    { line, character }: vscode.Position,
    isForwards: boolean,
  ): Promise<Position | null> {
    return this.ask("topple/follow", document, { position: { line, character }, isForwards });
  }

  toggleTicks(document: vscode.TextDocument): Promise<unknown> {
    return this.ask("topple/toggleTicks", document);
  }

  /** In a huge file the server colours a window of lines, which should be the visible ones. */
  reportView({ document, visibleRanges: [visible] }: vscode.TextEditor): void {
    if (!visible || !LANGUAGES.includes(document.languageId) || !this.client?.isRunning()) return;
    const position = { line: (visible.start.line + visible.end.line) >> 1, character: 0 };
    void this.client.sendNotification("topple/focus", { textDocument: { uri: document.uri.toString() }, position });
  }

  private async ask<T>(method: string, { uri }: vscode.TextDocument, more: object = {}): Promise<T> {
    await this.starting;
    if (!this.client?.isRunning()) throw new Error("The server is not running. Run “Topple: Restart Server”.");
    return this.client.sendRequest(method, { textDocument: { uri: uri.toString() }, ...more });
  }

  private async start(): Promise<void> {
    const command = findProgram(this.home);
    this.crashes = [];
    try {
      const { stdout } = await promisify(execFile)(command, ["--version"], { timeout: 10_000 });
      if (!stdout.startsWith("topple ")) throw new Error("it is another program");
      this.client = new LanguageClient(
        "topple",
        "Topple",
        { command, args: ["lsp"] },
        {
          documentSelector: LANGUAGES.map((language) => ({ language })),
          initializationOptions: { player: true, drawing: true },
          outputChannel: this.log,
          revealOutputChannelOn: RevealOutputChannelOn.Never,
          middleware: {
            handleDiagnostics: (uri, found, next) => next(uri, isEditable(uri) ? found : []),
            executeCommand: async (name, parameters, next) => {
              if (name !== "topple.runAction") return next(name, parameters);
              // A click on another file would replace a preview tab, and so end the search.
              await vscode.commands.executeCommand("workbench.action.keepEditor");
              const search = { title: String(parameters[0]?.title) };
              this.searches.add(search);
              try {
                return await next(name, parameters);
              } finally {
                this.searches.delete(search);
              }
            },
          },
          errorHandler: { error: () => ({ action: ErrorAction.Continue }), closed: () => this.crashed() },
        },
      );
      // The client opens the documents just after it reports that it runs.
      this.client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) setTimeout(() => this.started.fire(), OPENING_MS);
      });
      await this.client.start();
    } catch (error) {
      this.log.error(String(error));
      const advice =
        "Set `topple.serverPath` to the `topple` program, or clear it and install the .vsix for this platform.";
      void this.complain(`Topple cannot run its server, ${command}. ${advice}`);
    }
  }

  private reportEndedSearches(): void {
    for (const { title } of this.searches) {
      void vscode.window.showWarningMessage(`${title}: stopped, since the server was restarted`);
    }
    this.searches.clear();
  }

  private crashed(): CloseHandlerResult {
    this.reportEndedSearches();
    this.crashes = [...this.crashes.filter((time) => Date.now() - time < CRASH_MEMORY_MS), Date.now()];
    if (this.crashes.length < MOST_CRASHES) return { action: CloseAction.Restart, handled: true };
    void this.complain("Topple's server keeps stopping. The log may say why. Restart it to try again.");
    return { action: CloseAction.DoNotRestart, handled: true };
  }

  private async complain(message: string): Promise<void> {
    const choice = await vscode.window.showErrorMessage(message, "Restart", "Settings", "Show Log");
    if (choice === "Restart") await this.restart();
    if (choice === "Settings") await openPathSetting();
    if (choice === "Show Log") this.log.show();
  }
}

/** The old side of a diff is not, and nothing can be done about its problems. */
function isEditable({ scheme }: vscode.Uri): boolean {
  return scheme === "untitled" || vscode.workspace.fs.isWritableFileSystem(scheme) === true;
}
