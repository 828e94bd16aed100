// The script of the panel's page. It connects the player to the extension.

import { element } from "../../player/src/page";
import { connect, receive } from "../../player/src/player";
import type { FromWebview, SavedPanel, ToWebview } from "./webview-messages";

declare function acquireVsCodeApi(): { postMessage(message: FromWebview): void; setState(state: SavedPanel): void };

const editor = acquireVsCodeApi();
connect((message) => editor.postMessage(message));
addEventListener("message", ({ data }: MessageEvent<ToWebview>) =>
  data.type === "file" ? editor.setState({ uri: data.uri }) : receive(data),
);
// The editor gives the focus back to the page as a whole, where no key would reach the player.
const stage = element("stage", HTMLCanvasElement);
addEventListener("focus", () => document.activeElement === document.body && stage.focus());
stage.focus();
editor.postMessage({ type: "ready" });
