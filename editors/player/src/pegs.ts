// Pegs and disks from the side, with the nearest moves in a row below. The floor is at y = 0.

import type { Camera } from "./camera";
import { type Bounds, clamp, type Point } from "./geometry";
import type { PegsTimeline, Place } from "./messages";
import { grouped, type Scene, type Theme } from "./scene";
import { box, outline, write } from "./shapes";

type Pen = CanvasRenderingContext2D;

const COLUMN = 8;
const CHIP = { width: 3.4, height: 1.7, top: 2.8, eachSide: 3 };
/** An illegal move stops after this part of its flight, above the peg that refuses it. */
const REFUSED_AT = 0.7;

/** What a hand is doing: the peg that it lifts from, where it drags, and the peg that has refused its last move. */
export interface Grip {
  from?: number | undefined;
  at?: Point | undefined;
  refusedAt?: number | undefined;
}

export class PegsScene implements Scene {
  grip: Grip = {};
  readonly frames: number;
  readonly framesPerSecond = 1.4;
  readonly bounds: Bounds;
  private readonly legalMoves: number;
  private readonly thickness: number;
  private readonly pegHeight: number;
  private readonly columns: Map<number, number>;
  /** After `played` moves, each from the bottom up. */
  private readonly stacks: number[][];
  private played = 0;

  constructor(readonly timeline: PegsTimeline) {
    const { pegs, disks, start, moves, illegal, columns } = timeline;
    this.legalMoves = moves.length / 2;
    this.frames = this.legalMoves + (illegal ? 1 : 0);
    this.thickness = Math.min(1.1, 14 / Math.max(disks, 1));
    this.pegHeight = this.thickness * (Math.max(disks, 2) + 1);
    this.columns = new Map(columns);
    this.stacks = start.map((stack) => [...stack]);
    const top = -this.pegHeight - 2;
    this.bounds = { left: 0, top, width: COLUMN * pegs.length, height: CHIP.top + CHIP.height - top };
  }

  describe(frame: number): string {
    if (frame > this.legalMoves) return `Move ${grouped(frame)} is illegal`;
    return `Move ${grouped(frame)} of ${grouped(this.legalMoves)}`;
  }

  /** A peg takes its whole column, down to the row of moves. */
  pegAt({ x, y }: Point): number | undefined {
    const peg = Math.floor(x / COLUMN);
    return y < CHIP.top && peg >= 0 && peg < this.stacks.length ? peg : undefined;
  }

  /** A peg's key is its label, or else its number from the left. */
  pegOfKey(key: string): number | undefined {
    const { pegs } = this.timeline;
    const ways = [
      pegs.findIndex((label) => label.length === 1 && label.toLowerCase() === key.toLowerCase()),
      pegs.findIndex((_, peg) => String(peg + 1) === key),
    ];
    return ways.find((peg) => peg >= 0);
  }

  sourceAt({ x, y }: Point, time: number): Place | undefined {
    const offset = y > CHIP.top ? Math.round((x - this.bounds.width / 2) / CHIP.width) : 0;
    const number = Math.ceil(time) + offset;
    const { illegal, lines } = this.timeline;
    if (illegal && number === this.frames) return { line: illegal.line, column: illegal.column };
    let before = number - 1;
    for (const [first, count, stride] of before < 0 ? [] : lines) {
      if (before < count) return { line: first + before * stride, column: this.columns.get(number) ?? 0 };
      before -= count;
    }
    return undefined;
  }

  frameOf({ line, column }: Place): number | undefined {
    const { illegal, lines } = this.timeline;
    if (line === illegal?.line && column >= illegal.column) return this.frames;
    let before = 0;
    for (const [first, count, stride] of lines) {
      if (line >= first && line <= first + (count - 1) * stride) {
        let number = before + line - first + 1;
        while (number < before + count && (this.columns.get(number + 1) ?? Infinity) <= column) number++;
        return number;
      }
      before += count;
    }
    return undefined;
  }

  draw(pen: Pen, time: number, _: Camera, theme: Theme, cursor?: Place): void {
    this.seek(Math.min(Math.floor(time), this.legalMoves));
    this.drawPegs(pen, theme);
    const isRefused = time > this.legalMoves;
    const part = (time - this.played) * (isRefused ? REFUSED_AT : 1);
    const [from, to] = part > 0 ? this.move(this.played + 1) : [];
    this.stacks.forEach((stack, peg) => {
      stack.forEach((disk, below) => {
        const rest = this.restingPlace(peg, below);
        const isMoving = peg === from && below === stack.length - 1;
        const isLifted = peg === this.grip.from && below === stack.length - 1;
        const held = isLifted ? (this.grip.at ?? { x: rest.x, y: -this.pegHeight - 1 }) : rest;
        const at = isMoving ? this.flight(rest, to ?? peg, part) : held;
        const shape = this.diskAt(disk, at);
        box(pen, `hsl(${20 + (200 * (disk - 1)) / this.timeline.disks} 62% 60%)`, shape);
        if (isMoving && isRefused) outline(pen, theme.locked, 0.2);
        const lettering = { size: shape.height * 0.68, room: shape.width, fill: "#1c2128", font: theme.font };
        write(pen, String(this.timeline.numbers[disk - 1]), at, lettering);
      });
    });
    this.drawMoves(pen, Math.ceil(time), cursor && this.frameOf(cursor), theme);
  }

  /** An illegal move may name no peg that there is. */
  private move(number: number): [from: number | undefined, to: number | undefined] {
    const { moves, illegal } = this.timeline;
    if (number > this.legalMoves) return [illegal?.from ?? undefined, illegal?.to ?? undefined];
    return [Number(moves[2 * number - 2]), Number(moves[2 * number - 1])];
  }

  private seek(frame: number): void {
    while (this.played !== frame) {
      const isForwards = this.played < frame;
      const [from = 0, to = 0] = this.move(isForwards ? ++this.played : this.played--);
      this.stacks[isForwards ? to : from]?.push(this.stacks[isForwards ? from : to]?.pop() ?? 0);
    }
  }

  private restingPlace(peg: number, below: number): Point {
    return { x: centre(peg), y: -this.thickness * (below + 0.5) };
  }

  private diskAt(disk: number, { x, y }: Point): Bounds {
    const [width, height] = [1.4 + ((COLUMN - 2) * disk) / this.timeline.disks, this.thickness * 0.94];
    return { left: x - width / 2, top: y - height / 2, width, height };
  }

  /** Up, across and down, in parts that overlap a little to round the corners. */
  private flight(start: Point, to: number, part: number): Point {
    const eased = (begins: number, ends: number): number =>
      (1 - Math.cos(Math.PI * clamp((part - begins) / (ends - begins), 0, 1))) / 2;
    const [above, landing] = [-this.pegHeight - 1, this.restingPlace(to, this.stacks[to]?.length ?? 0)];
    const y = start.y + (above - start.y) * eased(0, 0.35) + (landing.y - above) * eased(0.65, 1);
    return { x: start.x + (landing.x - start.x) * eased(0.28, 0.72), y };
  }

  /** The goal is drawn as dashed disks, and named under each peg that it uses. */
  private drawPegs(pen: Pen, theme: Theme): void {
    const { pegs, goal, disks, numbers } = this.timeline;
    box(pen, theme.faint, { left: 0.2, top: 0, width: this.bounds.width - 0.4, height: 0.35 });
    pegs.forEach((label, peg) => {
      const [x, wanted] = [centre(peg), goal[peg] ?? []];
      const colour = peg === this.grip.from ? theme.accent : peg === this.grip.refusedAt ? theme.locked : theme.faint;
      box(pen, colour, { left: x - 0.15, top: -this.pegHeight, width: 0.3, height: this.pegHeight + 0.2 });
      wanted.forEach((disk, below) => {
        box(pen, "transparent", this.diskAt(disk, this.restingPlace(peg, below)));
        outline(pen, theme.faint, 0.05, [0.2, 0.15]);
      });
      const listed = wanted.length === disks ? "" : `: ${wanted.map((disk) => numbers[disk - 1]).join(" ")}`;
      const lettering = { size: 0.8, room: COLUMN, fill: theme.ink, font: theme.font };
      write(pen, wanted.length ? `${label} (goal${listed})` : label, { x, y: 1.3 }, lettering);
    });
  }

  private drawMoves(pen: Pen, current: number, marked: number | undefined, theme: Theme): void {
    const last = Math.min(current + CHIP.eachSide, this.frames);
    for (let number = Math.max(current - CHIP.eachSide, 1); number <= last; number++) {
      const [x, width] = [this.bounds.width / 2 + (number - current) * CHIP.width, CHIP.width - 0.3];
      const pegs = this.move(number).map((peg) => this.timeline.pegs[peg ?? -1] ?? "?");
      const legalColour = number === current ? theme.falling : theme.ink;
      pen.globalAlpha = number === current ? 0.4 : 0.12;
      const shape = { left: x - width / 2, top: CHIP.top, width, height: CHIP.height };
      box(pen, number > this.legalMoves ? theme.locked : legalColour, shape, 0.3);
      pen.globalAlpha = 1;
      if (number === marked) outline(pen, theme.accent, 0.1);
      const lettering = { room: width - 0.2, fill: theme.ink, font: theme.font };
      write(pen, grouped(number), { x, y: CHIP.top + 0.45 }, { ...lettering, size: 0.48 });
      write(pen, pegs.join(" → "), { x, y: CHIP.top + 1.15 }, { ...lettering, size: 0.66 });
    }
  }
}

function centre(peg: number): number {
  return COLUMN * (peg + 0.5);
}
