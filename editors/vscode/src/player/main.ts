// The page inside the playback panel: its controls, and when to draw.
import type { FromPlayer, Place, SavedPanel, ToPlayer } from "../messages";
import { Camera } from "./camera";
import { Clock, SPEEDS } from "./clock";
import type { Point } from "./geometry";
import { GridScene } from "./grid";
import { drawPaper, paperAround } from "./paper";
import { PegsScene } from "./pegs";
import { Pen } from "./pen";
import { grouped, readTheme, type Scene } from "./scene";

declare function acquireVsCodeApi(): { postMessage(message: FromPlayer): void; setState(state: SavedPanel): void };

const PAN_PIXELS = 60;
const ZOOM = 1.5;

const editor = acquireVsCodeApi();
const canvas = element("stage", HTMLCanvasElement);
const scrubber = element("scrubber", HTMLInputElement);
const speed = element("speed", HTMLSelectElement);
const drawButton = element("draw", HTMLButtonElement);
const [camera, clock, drawing] = [new Camera(), new Clock(), new Pen()];
let isDrawing = false;
let scene: Scene | undefined;
let cursor: Place | undefined;
let isDrawPending = false;
let lastDrawn: number | undefined;

function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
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
  camera.frame(isDrawing ? paperAround(scene.bounds) : scene.bounds, canvas);
  // Setting the size also clears the canvas.
  canvas.width = Math.ceil(camera.width * devicePixelRatio);
  canvas.height = Math.ceil(camera.height * devicePixelRatio);
  pen.scale(camera.scale * devicePixelRatio, camera.scale * devicePixelRatio);
  pen.translate(-camera.x, -camera.y);
  scene.draw(pen, clock.time, camera, readTheme(), cursor);
  if (isDrawing) drawPaper(pen, camera, readTheme(), drawing.path);
  drawButton.hidden = !(scene instanceof GridScene);
  drawButton.ariaPressed = String(isDrawing);
  canvas.classList.toggle("drawing", isDrawing);

  const frame = clock.isPlaying ? Math.ceil(clock.time) : clock.goal;
  scrubber.max = String(scene.frames);
  scrubber.value = String(frame);
  speed.value = String(clock.speed);
  element("status", HTMLElement).textContent = scene.describe(frame);
  element("play", HTMLElement).textContent = clock.isPlaying ? "Pause" : "Play";
  lastDrawn = clock.isMoving ? now : undefined;
  if (clock.isMoving) redraw();
}

function receive(message: ToPlayer): void {
  if (message.type === "cursor") {
    cursor = message.place;
    const frame = scene?.frameOf(cursor);
    if (message.isChosen && frame !== undefined && !clock.isPlaying) clock.jump(frame);
    return;
  }
  element("summary", HTMLElement).textContent = message.type === "problem" ? message.message : message.timeline.summary;
  if (message.type === "problem") return;
  scene = message.timeline.kind === "grid" ? new GridScene(message.timeline) : new PegsScene(message.timeline);
  clock.follow(scene);
  if (message.isNew) {
    editor.setState({ uri: message.uri });
    camera.isFitted = true;
    isDrawing = false;
    cursor = undefined;
    clock.restart();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) clock.toggle();
  }
}

function reveal(point: Point): void {
  const place = scene?.sourceAt(camera.toScene(point), clock.time);
  if (place) editor.postMessage({ type: "reveal", place });
}

function setDrawing(isWanted: boolean): void {
  isDrawing = isWanted && scene instanceof GridScene;
  if (isDrawing) clock.jump(Infinity);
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
  { button: "draw", keys: ["d"], act: () => setDrawing(!isDrawing) },
  { keys: ["Escape"], act: () => setDrawing(false) },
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
addEventListener("click", ({ target, detail }) => target instanceof HTMLButtonElement && detail > 0 && canvas.focus());
addEventListener("keydown", (event) => {
  const key = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
  const isNative =
    event.target === speed || (event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(key));
  const control = controls.find(({ keys }) => keys.includes(key));
  if (!control || isNative || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  control.act();
});

let dragged = 0;
canvas.addEventListener("pointerdown", (event) => {
  dragged = 0;
  canvas.setPointerCapture(event.pointerId);
  if (isDrawing && !event.shiftKey) drawing.press(pointOf(event));
});
canvas.addEventListener("pointermove", (event) => {
  if (!event.buttons) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  if (drawing.path.length) drawing.drag(pointOf(event));
  else if (dragged > 3) camera.pan(-event.movementX, -event.movementY);
  redraw();
});
canvas.addEventListener("pointerup", (event) => {
  const hasDomino = ({ line, column }: Place): boolean => scene?.sourceAt({ x: column, y: line }, 0) !== undefined;
  const operation = drawing.release(event.button === 2 || event.altKey, hasDomino);
  if (operation) editor.postMessage({ type: "edit", operation });
  redraw();
});
canvas.addEventListener("contextmenu", (event) => isDrawing && event.preventDefault());
canvas.addEventListener(
  "click",
  (event) => !isDrawing && dragged <= 3 && reveal({ x: event.offsetX, y: event.offsetY }),
);
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  camera.zoom(ZOOM ** (-event.deltaY / 200), { x: event.offsetX, y: event.offsetY });
});
scrubber.addEventListener("input", () => clock.jump(scrubber.valueAsNumber));
speed.append(...SPEEDS.map((factor) => new Option(`${grouped(factor)}×`, String(factor))));
speed.addEventListener("input", () => Object.assign(clock, { speed: Number(speed.value) }));
addEventListener("message", (event: MessageEvent<ToPlayer>) => receive(event.data));

for (const type of ["click", "keydown", "input", "wheel", "message", "resize"]) addEventListener(type, redraw);
// The editor changes the theme by changing these attributes.
new MutationObserver(redraw).observe(document.documentElement, { attributes: true });
new MutationObserver(redraw).observe(document.body, { attributes: true });
canvas.focus();
editor.postMessage({ type: "ready" });
