// The player: its controls, and when to draw. The page must hold player.html before this is loaded.

import { SPEEDS } from "./clock";
import type { Point } from "./geometry";
import { watchGestures, ZOOM } from "./gestures";
import type { FromPlayer, ToPlayer } from "./messages";
import { element } from "./page";
import { TOOLS } from "./pen";
import { Playback } from "./playback";
import { grouped } from "./scene";
import { canvas, player, show } from "./view";

const PAN_PIXELS = 60;

const scrubber = element("scrubber", HTMLInputElement);
const speed = element("speed", HTMLSelectElement);
const stamps = element("stamps", HTMLSelectElement);
let post: (message: FromPlayer) => void = () => {};
let playback = new Playback((message) => post(message));
let isDrawPending = false;
let lastDrawn: number | undefined;

/** Says where the player's messages go. The answers come to `receive`. */
export function connect(editor: (message: FromPlayer) => void): void {
  post = editor;
}

export function receive(message: ToPlayer): void {
  if (message.type === "open") playback = new Playback(post);
  else playback.receive(message);
  // A hidden page gets no frames, and must not keep what it showed before.
  if (message.type === "cursor") redraw();
  else draw(performance.now());
}

function redraw(): void {
  if (isDrawPending) return;
  isDrawPending = true;
  requestAnimationFrame(() => {
    isDrawPending = false;
    draw(performance.now());
  });
}

function draw(now: number): void {
  const { clock } = playback;
  clock.pass(Math.min(now - (lastDrawn ?? now), 250) / 1000);
  show(playback);
  lastDrawn = clock.isMoving ? now : undefined;
  if (clock.isMoving) redraw();
}

function reveal(pixel: Point): void {
  const place = playback.scene?.sourceAt(playback.camera.toScene(pixel), playback.clock.time);
  if (place) post({ type: "reveal", place });
}

/** Each has a button, some keys, or both. */
const controls: { button?: string; keys?: string[]; act: (playback: Playback) => void }[] = [
  { button: "play", keys: [" "], act: ({ clock }) => clock.toggle() },
  { button: "step", keys: ["ArrowRight"], act: ({ clock }) => clock.step(1) },
  { button: "back", keys: ["ArrowLeft"], act: ({ clock }) => clock.step(-1) },
  { button: "start", keys: ["Home"], act: ({ clock }) => clock.jump(0) },
  { button: "end", keys: ["End"], act: ({ clock }) => clock.jump(Infinity) },
  { button: "in", keys: ["+", "="], act: ({ camera }) => camera.zoom(ZOOM) },
  { button: "out", keys: ["-"], act: ({ camera }) => camera.zoom(1 / ZOOM) },
  { button: "fit", keys: ["0"], act: ({ camera }) => Object.assign(camera, { isFitted: true }) },
  { keys: ["ArrowUp"], act: ({ clock }) => clock.changeSpeed(1) },
  { keys: ["ArrowDown"], act: ({ clock }) => clock.changeSpeed(-1) },
  { keys: ["Shift+ArrowLeft"], act: ({ camera }) => camera.pan(-PAN_PIXELS, 0) },
  { keys: ["Shift+ArrowRight"], act: ({ camera }) => camera.pan(PAN_PIXELS, 0) },
  { keys: ["Shift+ArrowUp"], act: ({ camera }) => camera.pan(0, -PAN_PIXELS) },
  { keys: ["Shift+ArrowDown"], act: ({ camera }) => camera.pan(0, PAN_PIXELS) },
  { keys: ["Enter"], act: ({ camera }) => reveal(camera.middle) },
  ...TOOLS.map((tool) => ({ button: tool, act: ({ tools }: Playback) => tools.choose(tool) })),
  { button: "rotate", act: ({ tools }) => tools.transform("clockwise") },
  { button: "mirror", act: ({ tools }) => tools.transform("leftRight") },
  { button: "undo", act: ({ tools }) => tools.send({ type: "undo" }) },
  { button: "redo", act: ({ tools }) => tools.send({ type: "redo" }) },
];

/** Says whether the key was the player's. */
function press(event: KeyboardEvent): boolean {
  const { target } = event;
  if ((event.ctrlKey || event.metaKey) && event.key === "s") {
    post({ type: "save" });
    return true;
  }
  if (target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target !== scrubber)) return false;
  if (playback.scene && playback.tools.pressHistory(event)) return true;
  if (playback.grid ? playback.tools.press(event) : playback.hand.pressKey(event)) return true;
  const key = event.shiftKey && event.key.startsWith("Arrow") ? `Shift+${event.key}` : event.key;
  const pressesButton = target instanceof HTMLButtonElement && [" ", "Enter"].includes(key);
  if (pressesButton || event.ctrlKey || event.metaKey || event.altKey) return false;
  const control = controls.find(({ keys }) => keys?.includes(key));
  control?.act(playback);
  return control !== undefined;
}

for (const { button, act } of controls) {
  if (button) element(button, HTMLButtonElement).addEventListener("click", () => act(playback));
}
// After the mouse has used a control, the keys belong to the picture again.
player.addEventListener(
  "click",
  ({ target, detail }) => target instanceof HTMLButtonElement && detail > 0 && canvas.focus({ preventScroll: true }),
);
player.addEventListener("keydown", (event) => {
  if (!press(event)) return;
  event.preventDefault();
  // The editor around the page must not take it for a key of its own as well.
  event.stopPropagation();
});
watchGestures(canvas, () => playback, reveal);

scrubber.addEventListener("input", () => playback.clock.jump(scrubber.valueAsNumber));
speed.append(...SPEEDS.map((factor) => new Option(`${grouped(factor)}×`, String(factor))));
speed.addEventListener("input", () => Object.assign(playback.clock, { speed: Number(speed.value) }));
stamps.addEventListener("input", () => Object.assign(playback.tools, { stamp: stamps.value }).choose("stamp"));

const GESTURES = ["wheel", "pointerdown", "pointermove", "pointerup", "pointerleave"];
for (const type of ["click", "keydown", "input", "focusout"]) player.addEventListener(type, redraw);
for (const type of GESTURES) canvas.addEventListener(type, redraw);
new ResizeObserver(redraw).observe(canvas);
// VS Code changes the theme by changing these attributes, and a browser by its colour scheme.
new MutationObserver(redraw).observe(document.documentElement, { attributes: true });
new MutationObserver(redraw).observe(document.body, { attributes: true });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
