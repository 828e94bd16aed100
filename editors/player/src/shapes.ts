// Rounded boxes and text, in a scene's units.
import type { Bounds, Point } from "./geometry";

type Pen = CanvasRenderingContext2D;

export function box(pen: Pen, fill: string, { left, top, width, height }: Bounds, round = 9): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(left, top, width, height, Math.min(round, width / 2, height / 2));
  pen.fill();
}

/** Draws a line around the last box. */
export function outline(pen: Pen, colour: string, width: number, dashes: number[] = []): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
}

export interface Lettering {
  size: number;
  /** A wider text is squeezed. */
  room: number;
  fill: string;
  font: string;
}

export function write(pen: Pen, text: string, at: Point, { size, room, fill, font }: Lettering): void {
  // Browsers round tiny font sizes, so the text is set large and scaled down.
  pen.save();
  pen.translate(at.x, at.y);
  pen.scale(size / 20, size / 20);
  pen.font = `20px ${font}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = fill;
  pen.fillText(text, 0, 1, (room * 20) / size);
  pen.restore();
}
