// The hand that moves disks: by a drag, by two clicks on pegs, or by two keys.

import type { Clock } from "./clock";
import type { Point } from "./geometry";
import type { Grip, PegsScene } from "./pegs";
import type { Tools } from "./tools";

/** What the hand needs of the playback that it belongs to. */
interface Owner {
  readonly pegs: PegsScene | undefined;
  readonly clock: Clock;
  readonly tools: Tools;
}

export class Hand {
  /** The peg whose top disk is lifted. */
  private from: number | undefined;
  /** Where that disk is dragged to. */
  private at: Point | undefined;
  /** What the pointer that is down has done. A second press on the same peg puts its disk back. */
  private press: "lifts" | "lands" | undefined;
  /** The last move that was asked for, until the picture shows it. */
  private asked: { to: number; isDragged: boolean } | undefined;

  constructor(private readonly playback: Owner) {}

  get isPressing(): boolean {
    return this.press !== undefined;
  }

  get grip(): Grip {
    return { from: this.from, at: this.at, refusedAt: this.playback.tools.refusal ? this.asked?.to : undefined };
  }

  pressAt(point: Point): void {
    const peg = this.playback.pegs?.pegAt(point);
    if (peg === undefined) return;
    this.press = this.from === undefined ? "lifts" : "lands";
    if (this.press === "lifts") this.choose(peg);
  }

  dragTo(point: Point): void {
    this.at = point;
  }

  releaseAt(point: Point): void {
    const peg = this.playback.pegs?.pegAt(point);
    // A finger seldom stays still, so a drag that ends on its own peg counts as the first click.
    if (this.press === "lifts" && peg === this.from) [this.at, this.press] = [undefined, undefined];
    else if (peg === undefined) this.drop();
    else this.choose(peg);
  }

  /** Says whether the key was the hand's. */
  pressKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey) return false;
    const peg = this.playback.pegs?.pegOfKey(key);
    if (peg !== undefined) this.choose(peg);
    else if (key === "Escape" && this.from !== undefined) this.drop();
    else return false;
    return true;
  }

  drop(): void {
    [this.from, this.at, this.press] = [undefined, undefined, undefined];
  }

  /** Shows the move that was asked for, once the timeline has it. A dragged disk has made its way already. */
  showMove(frames: number): void {
    if (!this.asked || this.playback.tools.refusal) return;
    const { clock, tools } = this.playback;
    clock.jump(this.asked.isDragged ? frames : frames - 1);
    clock.step(1);
    if (tools.isIdle) this.asked = undefined;
  }

  /** Only the core judges a move, since keys may come faster than the picture follows. */
  private choose(peg: number): void {
    const { clock, tools } = this.playback;
    tools.refusal = "";
    clock.jump(Infinity);
    if (this.from === undefined) {
      this.from = peg;
      return;
    }
    if (peg !== this.from) {
      this.asked = { to: peg, isDragged: this.at !== undefined };
      tools.edit({ kind: "play", from: this.from, to: peg });
    }
    this.drop();
  }
}
