// The squared paper under a grid that is being drawn.
import type { Place } from "../messages";
import type { Camera } from "./camera";
import type { Bounds } from "./geometry";
import type { Theme } from "./scene";

const SMALLEST = { width: 26, height: 14 };
const SPARE_CELLS = 3;
/** With fewer pixels for a cell, lines would hide the dominoes. */
const LINES_FROM = 8;

/** From the first cell of the text, with room to draw beyond what is there. */
export function paperAround({ left, top, width, height }: Bounds): Bounds {
  const grown = (needed: number, least: number): number => Math.max(Math.ceil(needed) + SPARE_CELLS, least);
  return { left: 0, top: 0, width: grown(left + width, SMALLEST.width), height: grown(top + height, SMALLEST.height) };
}

export function drawPaper(pen: CanvasRenderingContext2D, camera: Camera, theme: Theme, path: Place[]): void {
  const corner = camera.toScene({ x: camera.width, y: camera.height });
  pen.fillStyle = theme.faint;
  pen.globalAlpha = 0.25;
  if (camera.scale >= LINES_FROM) {
    const thin = 1 / camera.scale;
    for (let x = Math.max(Math.floor(camera.x), 0); x < corner.x; x++) pen.fillRect(x, 0, thin, corner.y);
    for (let y = Math.max(Math.floor(camera.y), 0); y < corner.y; y++) pen.fillRect(0, y, corner.x, thin);
  }
  pen.fillStyle = theme.accent;
  pen.globalAlpha = 0.45;
  for (const { line, column } of path) pen.fillRect(column, line, 1, 1);
  pen.globalAlpha = 1;
}
