// All that the player knows about one document. Another document gets a new one, so nothing is left over.

import { Camera } from "./camera";
import { Clock } from "./clock";
import type { Point } from "./geometry";
import { GridScene } from "./grid";
import { Hand } from "./hand";
import { roomForNames } from "./labels";
import type { FromPlayer, Operation, Place, Timeline, ToPlayer } from "./messages";
import { BLANK_PAPER, linesOfText, paperFor } from "./paper";
import { PegsScene } from "./pegs";
import type { Scene } from "./scene";
import { Tools } from "./tools";

export class Playback {
  readonly camera = new Camera();
  readonly clock = new Clock();
  readonly tools: Tools;
  readonly hand = new Hand(this);
  timeline: Timeline | undefined;
  scene: Scene | undefined;
  /** Why there is no timeline. */
  problem = "";
  paper = BLANK_PAPER;
  cursor: Place | undefined;
  /** Where the pointer is in the scene. */
  pointer: Point | undefined;
  private isNew = true;
  /** The next run is played from its start, since something here has set it off. */
  private isReplayDue = false;

  constructor(post: (message: FromPlayer) => void) {
    this.tools = new Tools(post, this);
  }

  get grid(): GridScene | undefined {
    return this.scene instanceof GridScene ? this.scene : undefined;
  }

  get pegs(): PegsScene | undefined {
    return this.scene instanceof PegsScene ? this.scene : undefined;
  }

  receive(message: Exclude<ToPlayer, { type: "open" }>): void {
    switch (message.type) {
      case "timeline":
        this.follow(message.timeline);
        break;
      case "problem":
        [this.timeline, this.scene, this.problem] = [undefined, undefined, message.message];
        this.tools.pen.selection = null;
        break;
      case "cursor": {
        this.cursor = message.place;
        const frame = this.scene?.frameOf(message.place);
        if (message.isChosen && frame !== undefined && !this.clock.isPlaying) this.clock.jump(frame);
        break;
      }
      default:
        this.isReplayDue &&= message.type === "edited";
        this.tools.settle(message);
    }
  }

  /** Asks for an edit that changes what falls, and plays its result. */
  setOff(operation: Operation): void {
    this.isReplayDue = true;
    this.tools.edit(operation);
  }

  private follow(timeline: Timeline): void {
    const before = this.grid?.timeline;
    if (before && timeline.kind === "grid") {
      // A new line of text above the grid, such as `@inputs`, moves its cells and must not move its picture.
      const down = linesOfText(timeline) - linesOfText(before);
      this.paper = { ...this.paper, top: Math.max(this.paper.top + down, 0) };
      this.camera.y += down;
      this.tools.followRows(before.rows, timeline.rows);
    }
    const movesBefore = this.pegs?.frames;
    [this.timeline, this.problem] = [timeline, ""];
    this.scene = timeline.kind === "grid" ? new GridScene(timeline) : new PegsScene(timeline);
    this.paper = paperFor(this.scene.bounds, this.paper);
    this.camera.sideRoom = timeline.kind === "grid" ? roomForNames(timeline) : 0;
    this.clock.follow(this.scene);
    if (movesBefore !== undefined && this.scene.frames > movesBefore) this.hand.showMove(this.scene.frames);
    if (movesBefore !== undefined && this.scene.frames < movesBefore) this.tools.refusal = "";
    if (this.isNew && this.grid?.isBlank) this.tools.choose("draw");

    const mayMove = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const isReplayed = this.isReplayDue && this.tools.isIdle;
    if (this.isNew || (isReplayed && mayMove)) {
      this.clock.restart();
      if (mayMove) this.clock.toggle();
    }
    this.isNew = false;
    this.isReplayDue &&= !isReplayed;
  }
}
