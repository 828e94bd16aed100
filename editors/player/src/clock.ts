// Where a playback is, and where it is heading.
import { clamp } from "./geometry";
import type { Scene } from "./scene";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64, 256, 1024, 16384];

export class Clock {
  time = 0;
  /** The frame at which it will stop. */
  goal = 0;
  speed = 1;
  isPlaying = false;
  private frames = 0;
  private framesPerSecond = 1;
  /** Where it was before a half-typed edit cut the scene short. It goes back there once it can. */
  private held: { time: number; isPlaying: boolean } | undefined;

  get isMoving(): boolean {
    return this.time !== this.goal;
  }

  /** After an edit it stays where it was, or at the end if it was there. */
  follow(scene: Scene): void {
    const wasAtEnd = !this.held && this.time === this.frames;
    const { time, isPlaying } = this.held ?? {
      time: this.isPlaying ? this.time : this.goal,
      isPlaying: this.isPlaying,
    };
    ({ frames: this.frames, framesPerSecond: this.framesPerSecond } = scene);
    this.jump(wasAtEnd ? this.frames : time);
    if (!wasAtEnd && time >= this.frames) this.held = { time, isPlaying };
    else if (isPlaying) this.toggle();
  }

  /** At the slowest speed that ends within a minute. */
  restart(): void {
    const isEnough = (speed: number): boolean => speed >= 1 && this.frames <= 60 * speed * this.framesPerSecond;
    this.speed = SPEEDS.find(isEnough) ?? Math.max(...SPEEDS);
    this.jump(0);
  }

  toggle(): void {
    this.held = undefined;
    this.isPlaying = !this.isPlaying && this.frames > 0;
    if (this.isPlaying && this.time === this.frames) this.time = 0;
    this.goal = this.isPlaying ? this.frames : Math.ceil(this.time);
  }

  step(frames: number): void {
    this.held = undefined;
    this.goal = clamp((this.isPlaying ? Math.round(this.time) : this.goal) + frames, 0, this.frames);
    this.isPlaying = false;
  }

  jump(frame: number): void {
    this.held = undefined;
    this.goal = clamp(frame, 0, this.frames);
    this.time = this.goal;
    this.isPlaying = false;
  }

  changeSpeed(steps: number): void {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + steps] ?? this.speed;
  }

  pass(seconds: number): void {
    const distance = this.goal - this.time;
    // Steps hurry, so that a held key is not left behind.
    const most = seconds * this.framesPerSecond * (this.isPlaying ? this.speed : 2 + 2 * Math.abs(distance));
    this.time = Math.abs(distance) <= most ? this.goal : this.time + Math.sign(distance) * most;
    this.isPlaying &&= this.isMoving;
  }
}
