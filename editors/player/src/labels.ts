// The names of a circuit's ports, the outlines of its parts, and a mark on its fault. They keep their size at any zoom.

import type { Camera } from "./camera";
import type { GridTimeline, Port } from "./messages";
import type { Theme } from "./scene";

const LETTERING = 13;
const GAP = 5;
/** The room for a thin line from a label to its port, where they are not side by side. */
const LEADER = 14;

/** How many pixels the names need on either side of the grid. */
export function roomForNames({ names }: GridTimeline): number {
  return Math.min(Math.max(0, ...names.flat().map((name) => name.length)) * LETTERING * 0.55, 90);
}

/** From far away, a part is a closed box. */
export function drawLabels(
  pen: CanvasRenderingContext2D,
  camera: Camera,
  theme: Theme,
  grid: GridTimeline,
  isFar: boolean,
): void {
  const toX = (column: number): number => (column - camera.x) * camera.scale;
  const toY = (row: number): number => (row - camera.y) * camera.scale;
  pen.save();
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.textBaseline = "middle";

  const write = (
    ports: Port[],
    names: string[],
    align: CanvasTextAlign,
    toAnchor: (column: number) => number,
  ): void => {
    const named = ports.map(([row, column], index) => ({ name: names[index], x: toAnchor(column), y: toY(row + 0.5) }));
    const visible = named.filter(({ name, y }) => name && y >= 0 && y <= camera.height);
    const pitch = Math.min(LETTERING, camera.height / Math.max(visible.length, 1));
    const heights = spread(
      visible.map(({ y }) => y),
      pitch,
      camera.height - pitch / 2,
    );
    const isCrowded = visible.some(({ y }, index) => y !== heights[index]);
    const leader = isCrowded ? (align === "right" ? -LEADER : LEADER) : 0;
    pen.font = `${pitch}px ${theme.font}`;
    pen.textAlign = align;
    pen.beginPath();
    visible.forEach(({ name = "", x, y }, index) => {
      pen.fillText(name, x + leader, heights[index] ?? y);
      pen.moveTo(x, y);
      pen.lineTo(x + leader * 0.85, isCrowded ? (heights[index] ?? y) : y);
    });
    pen.stroke();
  };
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [theme.ink, theme.faint, 1];
  write(grid.inputs, grid.names[0], "right", (column) => toX(column) - GAP);
  write(grid.outputs, grid.names[1], "left", (column) => toX(column + 1.4) + GAP);

  pen.fillStyle = pen.strokeStyle = theme.accent;
  pen.lineWidth = 1.5;
  pen.font = `${LETTERING}px ${theme.font}`;
  for (const { name, area } of grid.parts) {
    const [left, top, right, bottom] = [toX(area[1]), toY(area[0]), toX(area[3] + 1), toY(area[2] + 1)];
    const [width, height] = [right - left, bottom - top];
    if (isFar) {
      pen.fillStyle = theme.paper;
      pen.fillRect(left, top, width, height);
      pen.fillStyle = theme.accent;
    }
    pen.strokeRect(left, top, width, height);
    const spare = width - pen.measureText(name).width;
    // Wires come in at the left and leave at the right, so there is room below.
    if (isFar && spare > 2) pen.fillText(name, left + spare / 2, top + height / 2);
    else pen.fillText(name, left, bottom + GAP + LETTERING / 2);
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

/** Moves labels down until each has a line of its own, and then up until the last is above `bottom`. */
function spread(wanted: number[], pitch: number, bottom: number): number[] {
  const heights: number[] = [];
  for (const y of wanted) heights.push(Math.max(y, (heights.at(-1) ?? -Infinity) + pitch));
  return heights.map((y, index) => Math.min(y, bottom - pitch * (heights.length - 1 - index)));
}
