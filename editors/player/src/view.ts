// Shows a playback. Every element is set from it each time, whatever was there before.

import { STAMPS } from "./messages";
import { element } from "./page";
import { drawPaper, drawPen } from "./paper";
import { TOOLS } from "./pen";
import type { Playback } from "./playback";
import { readTheme } from "./scene";
import { showPorts } from "./switches";

export const player = element("player", HTMLElement);
export const canvas = element("stage", HTMLCanvasElement);

export function show(playback: Playback): void {
  const { timeline, scene, grid, clock, tools, pointer, problem } = playback;
  player.dataset.kind = timeline?.kind ?? "none";
  write("summary", timeline?.summary ?? "");
  write("refusal", problem || tools.refusal);
  write("tip", problem || tools.refusal ? "" : tip(playback));
  showPorts(playback);

  for (const tool of TOOLS) element(tool, HTMLButtonElement).ariaPressed = String(tool === tools.pen.tool);
  for (const id of ["rotate", "mirror"]) element(id, HTMLButtonElement).disabled = !tools.pen.selection;
  showStamps([...STAMPS, ...(grid?.timeline.stamps ?? [])], tools.stamp);
  canvas.classList.toggle("drawing", tools.isEditing);

  const frame = clock.isPlaying ? Math.ceil(clock.time) : clock.goal;
  Object.assign(element("scrubber", HTMLInputElement), { max: scene?.frames ?? 0, value: frame });
  element("speed", HTMLSelectElement).value = String(clock.speed);
  const isPointing = pointer && (tools.isEditing || (!clock.isMoving && scene?.sourceAt(pointer, clock.time)));
  write("status", (isPointing && grid?.describeCell(pointer)) || (scene?.describe(frame) ?? ""));
  write("play", clock.isPlaying ? "Pause" : "Play");
  // The picture comes last, since the elements around it decide its size.
  paint(playback);
}

/** A text that stays is not written again, or a screen reader would repeat it. */
function write(id: string, text: string): void {
  const shown = element(id, HTMLElement);
  if (shown.textContent !== text) shown.textContent = text;
}

function showStamps(names: string[], chosen: string): void {
  const list = element("stamps", HTMLSelectElement);
  const isListed = list.length === names.length && names.every((name, index) => list.options[index]?.value === name);
  if (!isListed) list.replaceChildren(...names.map((name) => new Option(name, name)));
  if (list.value !== chosen) list.value = chosen;
}

/** What to do next, where disks wait for a move or dominoes for a push. */
function tip({ grid, pegs, tools }: Playback): string {
  if (pegs?.frames === 0 && pegs.timeline.disks > 0) {
    return "Drag a disk, tap two pegs, or press keys such as 1 and 3. No disk may lie on a smaller one.";
  }
  if (!grid || grid.timeline.check) return "";
  if (grid.isBlank) return tools.pen.tool === "draw" ? "Drag across the sheet to lay a chain of dominoes." : "";
  if (grid.timeline.inputs.length > 0 || grid.standing === 0) return "";
  if (grid.frames === 0) return "Nothing falls yet. Pick Push, and click the first domino.";
  return tools.pen.tool === "draw" ? "To start another chain, pick Push, and click its first domino." : "";
}

function paint({ scene, grid, pegs, hand, camera, clock, tools, paper, cursor }: Playback): void {
  if (scene) camera.frame(tools.isEditing ? paper : scene.bounds, canvas);
  // With this, a program that drives the page can find a cell.
  canvas.dataset.view = JSON.stringify([camera.x, camera.y, camera.scale]);
  // Setting the size also clears the canvas.
  canvas.width = Math.ceil(camera.width * devicePixelRatio);
  canvas.height = Math.ceil(camera.height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!scene || !pen) return;
  const theme = readTheme(player);
  pen.scale(camera.scale * devicePixelRatio, camera.scale * devicePixelRatio);
  pen.translate(-camera.x, -camera.y);
  if (tools.isEditing && grid) drawPaper(pen, camera, theme, grid.timeline);
  if (pegs) pegs.grip = hand.grip;
  scene.draw(pen, clock.time, camera, theme, cursor);
  drawPen(pen, camera, theme, tools.pen);
}
