// The puzzle that a pasted answer is judged against, shown beside it.

import { element } from "../../player/src/page";
import { isAnswer } from "./files";
import type { Picture } from "./picture";
import type { Workbench } from "./workbench";

const disks = element("puzzle-disks", HTMLInputElement);
const goal = element("puzzle-goal", HTMLSelectElement);

export function setUpPuzzle(bench: Workbench): void {
  disks.addEventListener("change", () => {
    if (disks.reportValidity()) bench.setPuzzle({ disks: disks.value ? disks.valueAsNumber : undefined });
  });
  goal.addEventListener("change", () => bench.setPuzzle({ to: goal.value || undefined }));
}

/** What the visitor has not set shows what Topple has taken from the answer. */
export function showPuzzle(bench: Workbench, picture: Picture | undefined): void {
  const isShown = isAnswer(bench.name);
  element("puzzle", HTMLElement).hidden = !isShown;
  if (!isShown) return;
  const { file } = bench;
  const pegs = picture && "timeline" in picture && picture.timeline.kind === "pegs" ? picture.timeline : undefined;
  if (!picture || document.activeElement !== disks) disks.value = String(file.disks ?? "");
  disks.placeholder = pegs ? `${pegs.disks}, guessed` : "";
  const guessed = file.to ? undefined : pegs?.pegs[pegs.goal.findIndex((stack) => stack.length > 0)];
  const names = new Set([...(pegs?.pegs ?? []), ...(file.to ? [file.to] : [])]);
  goal.replaceChildren(
    new Option(guessed ? `${guessed}, guessed` : "Guess", ""),
    ...[...names].map((name) => new Option(name, name, false, name === file.to)),
  );
}
