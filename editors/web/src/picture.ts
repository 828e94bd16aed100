// The side with the picture: the player for grids and pegs, and the cards of a stack.

import type { Timeline } from "../../player/src/messages";
import { element } from "../../player/src/page";
import { receive } from "../../player/src/player";
import { Stopped } from "./core";
import { make, reasonOf, sentence } from "./notice";
import type { Requests } from "./protocol";
import type { Session } from "./session";

export type Picture = { timeline: Timeline } | { stacks: Requests["stacks"][1] } | { problem: string };

export async function pictureOf(session: Session): Promise<Picture> {
  try {
    const timeline = await session.ask("timeline", {});
    return timeline ? { timeline } : { stacks: await session.ask("stacks", {}) };
  } catch (error) {
    if (error instanceof Stopped) throw error;
    return { problem: sentence(reasonOf(error)) };
  }
}

/** With no picture, what was shown of another file goes. */
export function showPicture(picture: Picture | undefined): void {
  const stacks = picture && "stacks" in picture ? picture.stacks : undefined;
  element("player", HTMLElement).hidden = stacks !== undefined;
  element("cards", HTMLElement).hidden = stacks === undefined;
  element("stacks", HTMLElement).replaceChildren(...(stacks ?? []).map(row));
  if (!picture) receive({ type: "open" });
  else if ("timeline" in picture) receive({ type: "timeline", timeline: picture.timeline });
  else if ("problem" in picture) receive({ type: "problem", message: picture.problem });
}

/** The core writes a stack as its numbers, or in a few words. */
function row([statement, stack]: [string, string]): HTMLElement {
  const card = (word: string): HTMLElement => make("span", /^\d+$/.test(word) ? "card" : "", word);
  return make("li", "", make("code", "", statement), make("span", "stack", ...stack.split(" ").map(card)));
}
