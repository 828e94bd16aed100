// What a mouse, a pen or fingers do on the picture.

import type { Point } from "./geometry";
import type { Playback } from "./playback";

/** A pointer that moves by no more pixels than this has clicked. */
const SLACK = 4;
export const ZOOM = 1.5;

export function watchGestures(canvas: HTMLElement, current: () => Playback, click: (pixel: Point) => void): void {
  /** The pixel of each pointer that is down. */
  const held = new Map<number, Point>();
  let dragged = 0;

  canvas.addEventListener("pointerdown", (event) => {
    const { tools, camera, hand, pegs } = current();
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    dragged = held.size > 1 ? Infinity : 0;
    // A second finger makes it a pinch, so what the first has begun is dropped.
    if (held.size > 1) abandon(current());
    else if (pegs && event.button === 0 && !event.shiftKey) hand.pressAt(camera.toScene(pixelOf(event)));
    else if (tools.isEditing && !event.shiftKey) {
      tools.pen.press(camera.toScene(pixelOf(event)), event.button === 2 || event.altKey);
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    const playback = current();
    const { tools, camera, hand } = playback;
    const [from, to] = [held.get(event.pointerId), pixelOf(event)];
    playback.pointer = camera.toScene(to);
    if (!from) return;
    held.set(event.pointerId, to);
    dragged += distance(from, to);
    const other = [...held.values()].find((pixel) => pixel !== to);
    if (other) camera.zoom(distance(to, other) / distance(from, other) || 1, other);
    else if (tools.pen.path.length) tools.pen.drag(playback.pointer);
    else if (dragged > SLACK && hand.isPressing) hand.dragTo(playback.pointer);
    else if (dragged > SLACK) camera.pan(from.x - to.x, from.y - to.y);
  });

  canvas.addEventListener("pointerup", (event) => {
    const { tools, camera, hand } = current();
    if (!held.delete(event.pointerId)) return;
    if (hand.isPressing) hand.releaseAt(camera.toScene(pixelOf(event)));
    else if (tools.isEditing) tools.release();
    else if (dragged <= SLACK && event.button === 0) click(pixelOf(event));
  });
  canvas.addEventListener("pointercancel", (event) => {
    held.delete(event.pointerId);
    abandon(current());
  });
  canvas.addEventListener("pointerleave", () => {
    current().pointer = undefined;
  });
  canvas.addEventListener("contextmenu", (event) => current().tools.isEditing && event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    current().camera.zoom(ZOOM ** (-event.deltaY / 200), pixelOf(event));
  });
}

function abandon({ tools, hand }: Playback): void {
  tools.pen.path = [];
  hand.drop();
}

function pixelOf({ offsetX, offsetY }: MouseEvent): Point {
  return { x: offsetX, y: offsetY };
}

function distance(one: Point, other: Point): number {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
