// Dominoes from above. A cell is one unit.

import type { Camera } from "./camera";
import { type Dot, Dots } from "./dots";
import { type Bounds, clamp, type Point } from "./geometry";
import { drawLabels } from "./labels";
import type { GridTimeline, Place } from "./messages";
import { grouped, type Scene, type Theme } from "./scene";

interface Domino extends Dot {
  /** Eighths of a turn, clockwise from the right. */
  way: number;
}

const SYMBOLS = "|/-\\";
const TICKS_TO_FALL = 1.5;
/** With fewer pixels for a cell a domino is a dot, and with fewer than the second it has no pips. */
const DOTS_BELOW = 7;
const PIPS_FROM = 15;
const THICKNESS = 0.22;
const WIDTH = 0.68;
const LENGTH = 1.02;
/** For each number: where its pips are among nine places. */
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 1, 2, 6, 7, 8]];

export class GridScene implements Scene {
  readonly frames: number;
  readonly framesPerSecond = 8;
  readonly bounds: Bounds;
  /** How many dominoes never fall. */
  readonly standing: number;
  private readonly rows: Map<number, Domino>[];
  /** The last to fall come first, since they lie underneath. */
  private readonly dominoes: Domino[];
  private readonly dots: Dots;

  constructor(readonly timeline: GridTimeline) {
    const extent = { left: Infinity, top: Infinity, right: 0 };
    this.rows = timeline.rows.map((text, row) => {
      const dominoes = new Map<number, Domino>();
      for (const { 0: symbol, index: column } of text.matchAll(/\S/g)) {
        dominoes.set(column, { row, column, way: SYMBOLS.indexOf(symbol), tick: Number.MAX_SAFE_INTEGER });
        extent.left = Math.min(extent.left, column);
        extent.top = Math.min(extent.top, row);
        extent.right = Math.max(extent.right, column);
      }
      return dominoes;
    });
    timeline.ticks.forEach((falls, tick) => {
      for (let index = 0; index < falls.length; index += 3) {
        const domino = this.rows[falls[index] ?? 0]?.get(falls[index + 1] ?? 0);
        if (!domino) continue;
        domino.way = falls[index + 2] ?? 0;
        domino.tick = tick;
      }
    });
    this.dominoes = this.rows.flatMap((row) => [...row.values()]).sort((a, b) => b.tick - a.tick);
    this.standing = this.dominoes.filter(({ tick }) => tick === Number.MAX_SAFE_INTEGER).length;
    this.dots = new Dots(this.dominoes);
    this.frames = timeline.ticks.length && timeline.ticks.length + 1;
    const [left, top] = this.dominoes.length ? [extent.left, extent.top] : [0, 0];
    this.bounds = {
      left: left - 0.5,
      top: top - 0.5,
      width: extent.right - left + 2,
      height: this.rows.length - top + 1,
    };
  }

  /** It has no dominoes and no text. */
  get isBlank(): boolean {
    return this.dominoes.length === 0 && this.timeline.text.length === 0;
  }

  get cells(): Place[] {
    return this.dominoes.map(({ row, column }) => ({ line: row, column }));
  }

  describe(frame: number): string {
    if (frame === this.frames) return frame ? "At rest" : "Nothing is pushed";
    return frame ? `Tick ${grouped(frame - 1)} of ${grouped(this.frames - 2)}` : "Ready";
  }

  /** The part that a point is in, and when its domino falls. */
  describeCell({ x, y }: Point): string {
    const [row, column] = [Math.floor(y), Math.floor(x)];
    if (row < 0 || column < 0) return "";
    const part = this.timeline.parts.find(
      ({ area }) => area[0] <= row && row <= area[2] && area[1] <= column && column <= area[3],
    );
    const tick = this.rows[row]?.get(column)?.tick ?? Number.MAX_SAFE_INTEGER;
    const fall = tick < Number.MAX_SAFE_INTEGER ? `, falls at tick ${grouped(tick)}` : "";
    return `Line ${row + 1}, column ${column + 1}${part ? `, in ${part.name}` : ""}${fall}`;
  }

  sourceAt({ x, y }: Point): Place | undefined {
    const domino = this.rows[Math.floor(y)]?.get(Math.floor(x));
    return domino && this.placeOf(domino);
  }

  /** In a list, a cell is not written at its own row and column. */
  private placeOf({ row, column }: Domino): Place {
    const source = this.timeline.sources?.[row];
    return { line: source?.[2 * column] ?? row, column: source?.[2 * column + 1] ?? column };
  }

  private cellAt(cursor: Place): { row: number; column: number } | undefined {
    if (!this.timeline.sources) return { row: cursor.line, column: cursor.column };
    const isThere = ({ line, column }: Place): boolean => line === cursor.line && column === cursor.column;
    return this.dominoes.find((domino) => isThere(this.placeOf(domino)));
  }

  frameOf(): undefined {
    return undefined;
  }

  draw(pen: CanvasRenderingContext2D, time: number, camera: Camera, theme: Theme, cursor?: Place): void {
    const corner = camera.toScene({ x: camera.width, y: camera.height });
    const isVisible = (row: number, column: number): boolean =>
      row > camera.y - 2 && row < corner.y + 1 && column > camera.x - 2 && column < corner.x + 1;
    if (camera.scale < DOTS_BELOW) {
      this.dots.draw(pen, time, TICKS_TO_FALL, camera, theme);
    } else {
      const visible = this.dominoes.filter(({ row, column }) => isVisible(row, column));
      for (const domino of visible) drawDomino(pen, domino, time, camera.scale >= PIPS_FROM, theme);
    }

    // Marks keep a size that can be seen, however far out the view is.
    const pixel = 1 / camera.scale;
    pen.strokeStyle = theme.locked;
    pen.lineWidth = Math.max(0.09, 1.5 * pixel);
    pen.beginPath();
    for (const [row, column, tick] of this.timeline.locks) {
      if (time <= tick || !isVisible(row, column)) continue;
      const radius = Math.max(0.56, 4 * pixel) * (1 + clamp(tick + 1 - time, 0, 1));
      pen.moveTo(column + 0.5 + radius, row + 0.5);
      pen.arc(column + 0.5, row + 0.5, radius, 0, 2 * Math.PI);
    }
    pen.stroke();
    drawLabels(pen, camera, theme, this.timeline, camera.scale < DOTS_BELOW);

    const cell = cursor && this.cellAt(cursor);
    if (cell) {
      const half = Math.max(0.5, 5 * pixel);
      pen.strokeStyle = theme.accent;
      pen.lineWidth = 2 * pixel;
      pen.strokeRect(cell.column + 0.5 - half, cell.row + 0.5 - half, 2 * half, 2 * half);
    }
  }
}

function colourOf(progress: number, theme: Theme): string {
  if (progress <= 0) return theme.ink;
  return progress < 1 ? theme.falling : theme.fallen;
}

/** As it tips, its face comes into view and its top edge goes out of it. */
function drawDomino(pen: CanvasRenderingContext2D, domino: Domino, time: number, hasPips: boolean, theme: Theme): void {
  const progress = clamp((time - domino.tick) / TICKS_TO_FALL, 0, 1);
  const angle = (progress ** 1.8 * Math.PI) / 2;
  const [face, edge] = [LENGTH * Math.sin(angle), THICKNESS * Math.cos(angle)];
  pen.save();
  pen.translate(domino.column + 0.5, domino.row + 0.5);
  pen.rotate((domino.way * Math.PI) / 4);
  pen.translate(-THICKNESS / 2 - 0.2 * progress, 0);
  pen.fillStyle = colourOf(progress, theme);
  pen.strokeStyle = theme.paper;
  pen.lineWidth = 0.05;
  pen.beginPath();
  pen.roundRect(0, -WIDTH / 2, face + edge, WIDTH, 0.08);
  pen.fill();
  pen.stroke();
  if (hasPips && face > 0.2) {
    pen.scale(face / LENGTH, 1);
    pen.fillStyle = theme.paper;
    pen.beginPath();
    pen.rect(LENGTH / 2 - 0.012, -WIDTH * 0.36, 0.024, WIDTH * 0.72);
    [domino.row * 5 + domino.column, domino.row + domino.column * 7 + (domino.column >> 1)].forEach((seed, half) => {
      for (const pip of PIPS[seed % PIPS.length] ?? []) {
        const [x, y] = [LENGTH * (0.26 + half * 0.48) + ((pip % 3) - 1) * 0.125, (Math.floor(pip / 3) - 1) * 0.17];
        pen.moveTo(x, y);
        pen.arc(x, y, 0.048, 0, 2 * Math.PI);
      }
    });
    pen.fill();
  }
  pen.restore();
}
