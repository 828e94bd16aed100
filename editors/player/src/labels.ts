// The names of a circuit's ports, the outlines of its parts, and a mark on its fault. They keep their size at any zoom.

import type { Camera } from "./camera";
import type { GridTimeline, Port } from "./messages";
import type { Theme } from "./scene";

const LETTERING = 13;
const GAP = 5;

/** How many pixels the names need on either side of the grid. */
export function roomForNames({ names }: GridTimeline): number {
  return Math.min(Math.max(0, ...names.flat().map((name) => name.length)) * LETTERING * 0.55, 90);
}

export function drawLabels(pen: CanvasRenderingContext2D, camera: Camera, theme: Theme, grid: GridTimeline): void {
  const toX = (column: number): number => (column - camera.x) * camera.scale;
  const toY = (row: number): number => (row - camera.y) * camera.scale;
  pen.save();
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.font = `${LETTERING}px ${theme.font}`;
  pen.textBaseline = "middle";

  const write = (
    ports: Port[],
    names: string[],
    align: CanvasTextAlign,
    toAnchor: (column: number) => number,
  ): void => {
    let lastY = -Infinity;
    pen.textAlign = align;
    ports.forEach(([row, column], index) => {
      const [name, y] = [names[index], toY(row + 0.5)];
      if (!name || y - lastY < LETTERING) return;
      pen.fillText(name, toAnchor(column), y);
      lastY = y;
    });
  };
  pen.fillStyle = theme.ink;
  write(grid.inputs, grid.names[0], "right", (column) => toX(column) - GAP);
  write(grid.outputs, grid.names[1], "left", (column) => toX(column + 1.4) + GAP);

  pen.fillStyle = pen.strokeStyle = theme.accent;
  pen.lineWidth = 1.5;
  for (const { name, area } of grid.parts) {
    const [left, top, right, bottom] = [toX(area[1]), toY(area[0]), toX(area[3] + 1), toY(area[2] + 1)];
    pen.strokeRect(left, top, right - left, bottom - top);
    // Wires come in at the left and leave at the right, so there is room below.
    pen.fillText(name, left, bottom + GAP + LETTERING / 2);
  }
  if (grid.check?.fault) {
    const [row, column] = grid.check.fault;
    const [x, y, half] = [toX(column + 0.5), toY(row + 0.5), Math.max(camera.scale * 0.7, 8)];
    pen.fillStyle = pen.strokeStyle = theme.locked;
    pen.strokeRect(x - half, y - half, 2 * half, 2 * half);
    pen.fillText("fault", x + half + GAP, y - half);
  }
  pen.restore();
}
