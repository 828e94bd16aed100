// Pegs and disks from the side, with the nearest moves in a row below. The floor is at y = 0.
import type { PegsTimeline, Place } from "../messages";
import type { Camera, Point } from "./camera";
import { clamp, grouped, type Scene, type Theme } from "./scene";

const COLUMN = 8;
const CHIP = { width: 3.4, height: 1.7, top: 2.8, eachSide: 3 };

export class PegsScene implements Scene {
  readonly frames: number;
  readonly framesPerSecond = 1.4;
  readonly bounds: Scene["bounds"];
  private readonly thickness: number;
  private readonly pegHeight: number;
  /** After `played` moves, each from the bottom up. */
  private readonly stacks: number[][];
  private played = 0;

  constructor(private readonly timeline: PegsTimeline) {
    const { pegs, disks, from, moves } = timeline;
    this.frames = moves.length / 2;
    this.thickness = Math.min(1.1, 14 / Math.max(disks, 1));
    this.pegHeight = this.thickness * (Math.max(disks, 2) + 1);
    this.stacks = pegs.map((_, peg) => Array.from({ length: peg === from ? disks : 0 }, (_, below) => disks - below));
    const top = -this.pegHeight - 2;
    this.bounds = { left: 0, top, width: COLUMN * pegs.length, height: CHIP.top + CHIP.height - top };
  }

  describe(frame: number): string {
    return `Move ${grouped(frame)} of ${grouped(this.frames)}`;
  }

  sourceAt({ x, y }: Point, time: number): Place | undefined {
    const current = Math.ceil(time);
    const offset = y > CHIP.top ? Math.round((x - this.bounds.width / 2) / CHIP.width) : 0;
    let before = current + offset - 1;
    for (const [first, count, stride] of before < 0 ? [] : this.timeline.lines) {
      if (before < count) return { line: first + before * stride, column: 0 };
      before -= count;
    }
    return undefined;
  }

  frameOf({ line }: Place): number | undefined {
    let before = 0;
    for (const [first, count, stride] of this.timeline.lines) {
      if (line >= first && line <= first + (count - 1) * stride) return before + line - first + 1;
      before += count;
    }
    return undefined;
  }

  draw(pen: CanvasRenderingContext2D, time: number, _: Camera, theme: Theme, cursor?: Place): void {
    const { pegs, to: goal } = this.timeline;
    this.seek(Math.floor(time));
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    box(pen, theme.faint, 0.2, 0, this.bounds.width - 0.4, 0.35);
    pegs.forEach((label, peg) => {
      box(pen, theme.faint, centre(peg) - 0.15, -this.pegHeight, 0.3, this.pegHeight + 0.2);
      write(pen, peg === goal ? `${label} (goal)` : label, { x: centre(peg), y: 1.3 }, 0.8, COLUMN, theme.ink, theme);
    });

    const part = time - this.played;
    const [from, to] = part > 0 ? this.move(this.played + 1) : [-1, -1];
    this.stacks.forEach((stack, peg) => {
      stack.forEach((disk, below) => {
        const rest = { x: centre(peg), y: this.restingHeight(below) };
        this.drawDisk(
          pen,
          disk,
          peg === from && below === stack.length - 1 ? this.flight(rest, to, part) : rest,
          theme,
        );
      });
    });
    this.drawMoves(pen, Math.ceil(time), cursor && this.frameOf(cursor), theme);
  }

  private move(number: number): [from: number, to: number] {
    return [Number(this.timeline.moves[2 * number - 2]), Number(this.timeline.moves[2 * number - 1])];
  }

  private seek(frame: number): void {
    while (this.played !== frame) {
      const isForwards = this.played < frame;
      const [from, to] = this.move(isForwards ? ++this.played : this.played--);
      this.stacks[isForwards ? to : from]?.push(this.stacks[isForwards ? from : to]?.pop() ?? 0);
    }
  }

  private restingHeight(below: number): number {
    return -this.thickness * (below + 0.5);
  }

  /** Up, across and down, in parts that overlap a little to round the corners. */
  private flight(start: Point, to: number, part: number): Point {
    const eased = (begins: number, ends: number): number =>
      (1 - Math.cos(Math.PI * clamp((part - begins) / (ends - begins), 0, 1))) / 2;
    const [above, landing] = [-this.pegHeight - 1, this.restingHeight(this.stacks[to]?.length ?? 0)];
    const y = start.y + (above - start.y) * eased(0, 0.35) + (landing - above) * eased(0.65, 1);
    return { x: start.x + (centre(to) - start.x) * eased(0.28, 0.72), y };
  }

  private drawDisk(pen: CanvasRenderingContext2D, disk: number, at: Point, theme: Theme): void {
    const { disks } = this.timeline;
    const [width, height] = [1.4 + ((COLUMN - 2) * disk) / disks, this.thickness * 0.94];
    box(pen, `hsl(${20 + (200 * (disk - 1)) / disks} 62% 60%)`, at.x - width / 2, at.y - height / 2, width, height);
    write(pen, String(disk), at, height * 0.68, width, "#1c2128", theme);
  }

  private drawMoves(pen: CanvasRenderingContext2D, current: number, marked: number | undefined, theme: Theme): void {
    const last = Math.min(current + CHIP.eachSide, this.frames);
    for (let number = Math.max(current - CHIP.eachSide, 1); number <= last; number++) {
      const [x, width] = [this.bounds.width / 2 + (number - current) * CHIP.width, CHIP.width - 0.3];
      const text = this.move(number).map((peg) => this.timeline.pegs[peg]);
      pen.globalAlpha = number === current ? 0.4 : 0.12;
      box(pen, number === current ? theme.falling : theme.ink, x - width / 2, CHIP.top, width, CHIP.height, 0.3);
      pen.globalAlpha = 1;
      if (number === marked) {
        pen.strokeStyle = theme.accent;
        pen.lineWidth = 0.1;
        pen.stroke();
      }
      write(pen, grouped(number), { x, y: CHIP.top + 0.45 }, 0.48, width, theme.ink, theme);
      write(pen, text.join(" → "), { x, y: CHIP.top + 1.15 }, 0.66, width - 0.2, theme.ink, theme);
    }
  }
}

function centre(peg: number): number {
  return COLUMN * (peg + 0.5);
}

function box(pen: CanvasRenderingContext2D, fill: string, x: number, y: number, w: number, h: number, round = 9): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, w, h, Math.min(round, w / 2, h / 2));
  pen.fill();
}

function write(
  pen: CanvasRenderingContext2D,
  text: string,
  at: Point,
  size: number,
  room: number,
  fill: string,
  theme: Theme,
): void {
  // Browsers round tiny font sizes, so the text is set large and scaled down.
  pen.save();
  pen.translate(at.x, at.y);
  pen.scale(size / 20, size / 20);
  pen.font = `20px ${theme.font}`;
  pen.fillStyle = fill;
  pen.fillText(text, 0, 1, (room * 20) / size);
  pen.restore();
}
