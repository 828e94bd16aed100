// What passes between the extension and the panel's page, besides the player's own messages.

import type { FromPlayer, ToPlayer } from "../../player/src/messages";

/** What the editor keeps of a panel across a reload. */
export interface SavedPanel {
  uri: string;
}

export type ToWebview = ToPlayer | ({ type: "file" } & SavedPanel);
export type FromWebview = FromPlayer | { type: "ready" };
