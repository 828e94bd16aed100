// The player: its controls, and when to draw. The page must hold player.html before this is loaded.

import { Camera } from "./camera";
import { Clock, SPEEDS } from "./clock";
import type { Point } from "./geometry";
import { GridScene } from "./grid";
import { roomForNames } from "./labels";
import type { FromPlayer, GridTimeline, Operation, Place, ToPlayer } from "./messages";
import { element } from "./page";
import { BLANK_PAPER, drawPaper, drawPen, linesOfText, paperFor } from "./paper";
import { PegsScene } from "./pegs";
import { grouped, readTheme, type Scene } from "./scene";
import { showPorts } from "./switches";
import { Tools } from "./tools";

const PAN_PIXELS = 60;
const ZOOM = 1.5;

const player = element("player", HTMLElement);
const canvas = element("stage", HTMLCanvasElement);
const scrubber = element("scrubber", HTMLInputElement);
const speed = element("speed", HTMLSelectElement);
const [camera, clock] = [new Camera(), new Clock()];
const tools = new Tools(
  (message) => post(message),
  () => (scene instanceof GridScene ? scene.cells : []),
  () => tools.isEditing && clock.jump(Infinity),
);
let post: (message: FromPlayer) => void = () => {};
/** The inputs were changed from here, so the next run is played from its start. */
let isReplayDue = false;
let paper = BLANK_PAPER;
let pointer: Point | undefined;
let scene: Scene | undefined;
let cursor: Place | undefined;
let isDrawPending = false;
let lastDrawn: number | undefined;

/** Says where the player's messages go. The answers come to `receive`. */
export function connect(editor: (message: FromPlayer) => void): void {
  post = editor;
}

function redraw(): void {
  if (!isDrawPending) requestAnimationFrame(draw);
  isDrawPending = true;
}

function draw(now: number): void {
  isDrawPending = false;
  const pen = canvas.getContext("2d");
  if (!scene || !pen) return;
  clock.pass(Math.min(now - (lastDrawn ?? now), 250) / 1000);
  const theme = readTheme(player);
  camera.frame(tools.isEditing ? paper : scene.bounds, canvas);
  // With this, a program that drives the page can find a cell.
  canvas.dataset.view = JSON.stringify([camera.x, camera.y, camera.scale]);
  // Setting the size also clears the canvas.
  canvas.width = Math.ceil(camera.width * devicePixelRatio);
  canvas.height = Math.ceil(camera.height * devicePixelRatio);
  pen.scale(camera.scale * devicePixelRatio, camera.scale * devicePixelRatio);
  pen.translate(-camera.x, -camera.y);
  if (tools.isEditing && scene instanceof GridScene) drawPaper(pen, camera, theme, scene.timeline);
  scene.draw(pen, clock.time, camera, theme, cursor);
  drawPen(pen, camera, theme, tools.pen);
  tools.show();
  canvas.classList.toggle("drawing", tools.isEditing);

  const frame = clock.isPlaying ? Math.ceil(clock.time) : clock.goal;
  scrubber.max = String(scene.frames);
  scrubber.value = String(frame);
  speed.value = String(clock.speed);
  const isPointing = pointer && (tools.isEditing || (!clock.isMoving && scene.sourceAt(pointer, clock.time)));
  const cell = isPointing && pointer && scene instanceof GridScene ? scene.describeCell(pointer) : undefined;
  element("status", HTMLElement).textContent = cell ?? scene.describe(frame);
  element("play", HTMLElement).textContent = clock.isPlaying ? "Pause" : "Play";
  lastDrawn = clock.isMoving ? now : undefined;
  if (clock.isMoving) redraw();
}

/** A new line of text above the grid, such as `@inputs`, moves its cells and must not move its picture. */
function holdStill(before: GridTimeline, after: GridTimeline): void {
  const down = linesOfText(after) - linesOfText(before);
  paper = { ...paper, top: Math.max(paper.top + down, 0) };
  camera.y += down;
}

function playFromStart(): void {
  clock.restart();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) clock.toggle();
}

function setInputs(operation: Operation): void {
  isReplayDue = !tools.isEditing && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  tools.edit(operation);
}

export function receive(message: ToPlayer): void {
  redraw();
  isReplayDue &&= message.type !== "refused";
  if (message.type === "edited" || message.type === "refused") {
    tools.settle(message);
    return;
  }
  if (message.type === "cursor") {
    cursor = message.place;
    const frame = scene?.frameOf(cursor);
    if (message.isChosen && frame !== undefined && !clock.isPlaying) clock.jump(frame);
    return;
  }
  element("summary", HTMLElement).textContent = message.type === "problem" ? message.message : message.timeline.summary;
  if (message.type === "problem") return;
  const { timeline, isNew } = message;
  if (scene instanceof GridScene && timeline.kind === "grid") holdStill(scene.timeline, timeline);
  scene = timeline.kind === "grid" ? new GridScene(timeline) : new PegsScene(timeline);
  paper = paperFor(scene.bounds, isNew ? BLANK_PAPER : paper);
  camera.sideRoom = timeline.kind === "grid" ? roomForNames(timeline) : 0;
  player.classList.toggle("grid", timeline.kind === "grid");
  if (timeline.kind === "grid") showPorts(timeline, setInputs);
  clock.follow(scene);
  if (isNew || isReplayDue) playFromStart();
  isReplayDue = false;
  if (isNew) {
    camera.isFitted = true;
    cursor = undefined;
    tools.choose(timeline.kind === "grid" && timeline.rows.length === 0 ? "draw" : "view");
  }
}

function reveal(point: Point): void {
  const place = scene?.sourceAt(camera.toScene(point), clock.time);
  if (place) post({ type: "reveal", place });
}

function pointOf({ offsetX, offsetY }: MouseEvent): Point {
  return camera.toScene({ x: offsetX, y: offsetY });
}

/** Each has some keys, and may have a button. */
const controls: { button?: string; keys: string[]; act: () => void }[] = [
  { button: "play", keys: [" "], act: () => clock.toggle() },
  { button: "step", keys: ["ArrowRight"], act: () => clock.step(1) },
  { button: "back", keys: ["ArrowLeft"], act: () => clock.step(-1) },
  { button: "start", keys: ["Home"], act: () => clock.jump(0) },
  { button: "end", keys: ["End"], act: () => clock.jump(Infinity) },
  { button: "in", keys: ["+", "="], act: () => camera.zoom(ZOOM) },
  { button: "out", keys: ["-"], act: () => camera.zoom(1 / ZOOM) },
  { button: "fit", keys: ["0"], act: () => Object.assign(camera, { isFitted: true }) },
  { keys: ["ArrowUp"], act: () => clock.changeSpeed(1) },
  { keys: ["ArrowDown"], act: () => clock.changeSpeed(-1) },
  { keys: ["Shift+ArrowLeft"], act: () => camera.pan(-PAN_PIXELS, 0) },
  { keys: ["Shift+ArrowRight"], act: () => camera.pan(PAN_PIXELS, 0) },
  { keys: ["Shift+ArrowUp"], act: () => camera.pan(0, -PAN_PIXELS) },
  { keys: ["Shift+ArrowDown"], act: () => camera.pan(0, PAN_PIXELS) },
  { keys: ["Enter"], act: () => reveal(camera.middle) },
];

for (const { button, act } of controls) {
  if (button) element(button, HTMLButtonElement).addEventListener("click", act);
}
// After the mouse has used a control, the keys belong to the picture again.
player.addEventListener(
  "click",
  ({ target, detail }) => target instanceof HTMLButtonElement && detail > 0 && canvas.focus(),
);
player.addEventListener(
  "keydown",
  (event) => {
    if (event.target instanceof HTMLInputElement && event.target !== scrubber) return;
    if (scene instanceof GridScene && !(event.target instanceof HTMLSelectElement) && tools.press(event)) {
      event.preventDefault();
      // The editor around the page must not take it for a key of its own as well.
      event.stopImmediatePropagation();
      return redraw();
    }
    const key = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
    const isNative =
      event.target instanceof HTMLSelectElement ||
      (event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(key));
    const control = controls.find(({ keys }) => keys.includes(key));
    if (!control || isNative || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    control.act();
  },
  true,
);

let dragged = 0;
canvas.addEventListener("pointerdown", (event) => {
  dragged = 0;
  canvas.setPointerCapture(event.pointerId);
  if (tools.isEditing && !event.shiftKey) tools.pen.press(pointOf(event), event.button === 2 || event.altKey);
});
canvas.addEventListener("pointermove", (event) => {
  pointer = pointOf(event);
  if (!clock.isMoving) redraw();
  if (!event.buttons) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  if (tools.pen.path.length) tools.pen.drag(pointer);
  else if (dragged > 3) camera.pan(-event.movementX, -event.movementY);
  redraw();
});
canvas.addEventListener("pointerup", () => {
  const hasDomino = ({ line, column }: Place): boolean => scene?.sourceAt({ x: column, y: line }, 0) !== undefined;
  tools.release(hasDomino);
  redraw();
});
canvas.addEventListener("pointerleave", () => {
  pointer = undefined;
  redraw();
});
canvas.addEventListener("contextmenu", (event) => tools.isEditing && event.preventDefault());
canvas.addEventListener(
  "click",
  (event) => !tools.isEditing && dragged <= 3 && reveal({ x: event.offsetX, y: event.offsetY }),
);
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  camera.zoom(ZOOM ** (-event.deltaY / 200), { x: event.offsetX, y: event.offsetY });
});
scrubber.addEventListener("input", () => clock.jump(scrubber.valueAsNumber));
speed.append(...SPEEDS.map((factor) => new Option(`${grouped(factor)}×`, String(factor))));
speed.addEventListener("input", () => Object.assign(clock, { speed: Number(speed.value) }));
for (const type of ["click", "keydown", "input", "wheel"]) player.addEventListener(type, redraw);
new ResizeObserver(redraw).observe(canvas);
// VS Code changes the theme by changing these attributes, and a browser by its colour scheme.
new MutationObserver(redraw).observe(document.documentElement, { attributes: true });
new MutationObserver(redraw).observe(document.body, { attributes: true });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
