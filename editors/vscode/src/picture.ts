// Saves the picture of a grid or of the pegs as an SVG.
import * as vscode from "vscode";
import type { Server } from "./server";

export async function savePicture(
  server: Server,
  document: vscode.TextDocument | undefined,
  isAnimated: boolean,
): Promise<void> {
  const svg = document && (await server.picture(document, isAnimated));
  if (!document || !svg) throw new Error("Open a .dom or .hanoi file to save its picture.");
  const beside = document.uri.with({ path: `${document.uri.path.replace(/\.\w+$/, "")}.svg` });
  const file = await vscode.window.showSaveDialog({
    filters: { SVG: ["svg"] },
    ...(document.isUntitled ? {} : { defaultUri: beside }),
  });
  if (file) await vscode.workspace.fs.writeFile(file, new TextEncoder().encode(svg));
}
