// The commands that edit a grid as a plane.
import { posix } from "node:path";
import * as vscode from "vscode";
import { type Operation, STAMPS } from "../../../player/src/messages";
import type { Server } from "../server";
import type { Board } from "./board";
import { cursorCell, followSelection, goTo, select, selectedArea } from "./cursor";
import { DrawMode, type Step } from "./mode";
import { tell } from "./notice";
import { RouteStart } from "./route-start";

const MOST_OWN_STAMPS = 500;
const TRANSFORMS = {
  "Rotate clockwise": "clockwise",
  "Rotate anticlockwise": "anticlockwise",
  "Mirror left to right": "leftRight",
  "Mirror top to bottom": "topBottom",
};
const STEPS = {
  Right: { down: 0, right: 1 },
  Down: { down: 1, right: 0 },
  Left: { down: 0, right: -1 },
  Up: { down: -1, right: 0 },
};

export function registerDrawing(server: Server, board: Board): vscode.Disposable {
  const mode = new DrawMode(board);
  const routeStart = new RouteStart();

  function command<T>(name: string, act: (editor: vscode.TextEditor, argument: T) => unknown): vscode.Disposable {
    return vscode.commands.registerCommand(`topple.${name}`, (argument: T) => {
      const editor = vscode.window.activeTextEditor;
      if (editor?.document.languageId !== "domino")
        return vscode.window.showInformationMessage("Open a .dom file first.");
      return board.inTurn(async () => act(editor, argument));
    });
  }

  async function apply(editor: vscode.TextEditor, operation: Operation): Promise<void> {
    const cell = cursorCell(editor);
    const { selection } = await board.apply(editor.document, operation);
    if (selection) await select(editor, selection);
    else await goTo(editor, cell);
  }

  /** The first call marks where the route starts, and the second lays it. */
  async function route(editor: vscode.TextEditor, ticks?: number): Promise<void> {
    const [from, to] = [routeStart.in(editor.document), cursorCell(editor)];
    if (!from) {
      routeStart.set(editor.document, to);
      return tell("now go to the domino that should fall, and route again; Escape drops the start");
    }
    // If a number of ticks is refused, the start stays for the next try.
    if (ticks === undefined) routeStart.set(editor.document, undefined);
    await apply(editor, { kind: "route", from, to, ticks });
    routeStart.set(editor.document, undefined);
  }

  async function follow(editor: vscode.TextEditor, isForwards: boolean): Promise<void> {
    const stop = await server.follow(editor.document, editor.selection.active, isForwards);
    if (!stop) throw new Error("no chain goes on from here");
    editor.selection = new vscode.Selection(stop.line, stop.character, stop.line, stop.character);
    editor.revealRange(editor.selection);
  }

  return vscode.Disposable.from(
    mode,
    routeStart,
    vscode.window.onDidChangeActiveTextEditor(() => mode.leave()),
    vscode.window.onDidChangeTextEditorSelection((event) => {
      followSelection(event);
      if (event.textEditor === vscode.window.activeTextEditor) mode.showCell(event.textEditor);
    }),
    command("draw", (editor) => mode.toggle(editor)),
    command("draw.lay", (editor, step: Step) => mode.lay(editor, step)),
    command("draw.go", (editor, step: Step) => mode.go(editor, step)),
    command("draw.type", (editor, text: string) => mode.overwrite(editor, text)),
    command("draw.paste", async (editor) => mode.overwrite(editor, await vscode.env.clipboard.readText())),
    command("draw.erase", (editor) => mode.erase(editor)),
    command("selectGate", (editor) => apply(editor, { kind: "select", at: cursorCell(editor) })),
    command("draw.takeBack", (editor) => mode.takeBack(editor)),
    command("stamp", async (editor, given?: string) => {
      const name = given ?? (await vscode.window.showQuickPick(stampsFor(editor.document), { title: "Stamp" }));
      if (name) await apply(editor, { kind: "stamp", at: cursorCell(editor), name });
    }),
    command("route", (editor) => route(editor)),
    command("route.drop", (editor) => routeStart.set(editor.document, undefined)),
    command("routeInTicks", async (editor) => {
      if (!routeStart.in(editor.document)) return route(editor);
      const validateInput = (typed: string): string => (/^\d{1,4}$/.test(typed) ? "" : "A whole number of ticks");
      const ticks = await vscode.window.showInputBox({ title: "How many ticks should the route take?", validateInput });
      if (ticks) await route(editor, Number(ticks));
    }),
    command("transform", async (editor, given?: string) => {
      const name = given ?? (await choose(TRANSFORMS));
      if (name) await apply(editor, { kind: "transform", selection: selectedArea(editor), name });
    }),
    ...(["move", "copy"] as const).map((kind) =>
      command(kind, async (editor, given?: Step) => {
        const step = given ?? (await choose(STEPS));
        if (step) await apply(editor, { kind, selection: selectedArea(editor), ...step });
      }),
    ),
    ...(["insertRow", "insertColumn", "deleteRow", "deleteColumn"] as const).map((kind) =>
      command(kind, (editor) => apply(editor, { kind, at: cursorCell(editor) })),
    ),
    command("followForwards", (editor) => follow(editor, true)),
    command("followBack", (editor) => follow(editor, false)),
    command("toggleTicks", (editor) => server.toggleTicks(editor.document)),
  );
}

/** The ready-made stamps, and then the other grids of the workspace, by their paths from this one. */
async function stampsFor({ uri }: vscode.TextDocument): Promise<string[]> {
  const grids = await vscode.workspace.findFiles("**/*.dom", undefined, MOST_OWN_STAMPS);
  const others = grids.filter(({ scheme, path }) => scheme === uri.scheme && path !== uri.path);
  return [...STAMPS, ...others.map(({ path }) => posix.relative(posix.dirname(uri.path), path)).sort()];
}

async function choose<T>(choices: Record<string, T>): Promise<T | undefined> {
  const label = await vscode.window.showQuickPick(Object.keys(choices));
  return label === undefined ? undefined : choices[label];
}
