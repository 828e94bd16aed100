// The one line that Topple has in the status bar. Each message replaces the one before.

import * as vscode from "vscode";

const SHOWN_MS = 20_000;

let shown: vscode.Disposable | undefined;

export function tell(message: string): void {
  clearNotice();
  shown = vscode.window.setStatusBarMessage(`Topple: ${withoutIcons(message)}`, SHOWN_MS);
}

export function refuse(reason: string): void {
  clearNotice();
  shown = vscode.window.setStatusBarMessage(`$(warning) Topple: ${withoutIcons(reason)}`, SHOWN_MS);
}

export function clearNotice(): void {
  shown?.dispose();
}

function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$ (");
}
