// The squared paper under a grid that is being drawn.

import type { Camera } from "./camera";
import type { Bounds } from "./geometry";
import type { GridTimeline } from "./messages";
import type { Pen } from "./pen";
import type { Theme } from "./scene";

/** On a phone it has fewer cells, so that a finger can hit one. */
export const BLANK_PAPER: Bounds = matchMedia("(pointer: coarse) and (width < 760px)").matches
  ? { left: 0, top: 0, width: 22, height: 18 }
  : { left: 0, top: 0, width: 44, height: 28 };
/** The paper grows by the second of these once the dominoes come within the first of its edge. */
const LEAST_SPARE = 2;
const GROWTH = 10;
/** With fewer pixels for a cell, lines would hide the dominoes. */
const LINES_FROM = 6;

/** The paper only grows, and seldom, so that the picture stays still under the pointer. */
export function paperFor(dominoes: Bounds, paper: Bounds): Bounds {
  const grown = (size: number, needed: number): number =>
    needed + LEAST_SPARE > size ? Math.ceil(needed) + GROWTH : size;
  return {
    ...paper,
    width: grown(paper.width, dominoes.left + dominoes.width),
    height: grown(paper.height, dominoes.top + dominoes.height - paper.top),
  };
}

/** How many lines of text, such as `@inputs`, stand above the first domino. */
export function linesOfText({ rows, text }: GridTimeline): number {
  const first = rows.findIndex((row) => row.trim());
  return text.filter(([line]) => first < 0 || line < first).length;
}

export function drawPaper(ink: CanvasRenderingContext2D, camera: Camera, theme: Theme, grid: GridTimeline): void {
  const corner = camera.toScene({ x: camera.width, y: camera.height });
  ink.fillStyle = theme.faint;
  ink.globalAlpha = 0.25;
  if (camera.scale >= LINES_FROM) {
    const thin = 1 / camera.scale;
    for (let x = Math.max(Math.floor(camera.x), 0); x < corner.x; x++) ink.fillRect(x, 0, thin, corner.y);
    for (let y = Math.max(Math.floor(camera.y), 0); y < corner.y; y++) ink.fillRect(0, y, corner.x, thin);
  }
  for (const [line, column] of grid.text) ink.fillRect(column, line, corner.x - column, 1);
  ink.globalAlpha = 1;
}

export function drawPen(ink: CanvasRenderingContext2D, camera: Camera, theme: Theme, { trail, box }: Pen): void {
  ink.fillStyle = ink.strokeStyle = theme.accent;
  ink.globalAlpha = 0.45;
  for (const { line, column } of trail) ink.fillRect(column, line, 1, 1);
  ink.globalAlpha = 1;
  if (!box) return;
  ink.lineWidth = 2 / camera.scale;
  ink.strokeRect(box.from.column, box.from.line, box.to.column - box.from.column + 1, box.to.line - box.from.line + 1);
}
