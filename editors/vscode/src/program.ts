// Which `topple` program to run.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import * as vscode from "vscode";

export const PATH_SETTING = "topple.serverPath";

/** The one in the settings, or else the one in the extension, or else the one on PATH. */
export function findProgram(home: vscode.Uri): string {
  const configured = vscode.workspace.getConfiguration().get<string>(PATH_SETTING)?.trim();
  if (configured) return expand(configured);
  const name = process.platform === "win32" ? "topple.exe" : "topple";
  const bundled = vscode.Uri.joinPath(home, "server", name).fsPath;
  return existsSync(bundled) ? bundled : name;
}

/** Opens the tab of the settings in which the path has effect. */
export async function openPathSetting(): Promise<void> {
  const isInWorkspace = vscode.workspace.getConfiguration().inspect(PATH_SETTING)?.workspaceValue !== undefined;
  const outsideWorkspace = vscode.env.remoteName ? "openRemoteSettings" : "openGlobalSettings";
  const action = isInWorkspace ? "openWorkspaceSettings" : outsideWorkspace;
  await vscode.commands.executeCommand(`workbench.action.${action}`, { query: PATH_SETTING });
}

function expand(configured: string): string {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  const path = configured.replace(/^~(?=[/\\])|\$\{userHome\}/, homedir).replace(/\$\{workspaceFolder\}/, () => folder);
  // A bare name is looked for on PATH.
  return /[/\\]/.test(path) ? resolve(folder, path) : path;
}
