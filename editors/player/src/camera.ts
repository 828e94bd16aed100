// Zoom and pan: between a scene's units and the canvas's CSS pixels.
import { type Bounds, clamp, type Point } from "./geometry";

const MARGIN = 24;
const LARGEST_FIT = 56;
const LARGEST_SCALE = 240;
/** How small a scene may get, as a part of the size that fits. */
const SMALLEST_PART = 0.4;

export class Camera {
  scale = 1;
  /** The scene's point at the top left corner. */
  x = 0;
  y = 0;
  width = 1;
  height = 1;
  /** Until the user moves it, the camera keeps the whole scene in view. */
  isFitted = true;
  /** More pixels to keep free on the left and on the right. */
  sideRoom = 0;
  private smallestScale = 1e-6;

  /** The middle of the view always stays within the scene, so the scene cannot be lost. */
  frame({ left, top, width, height }: Bounds, canvas: HTMLElement): void {
    this.width = Math.max(canvas.clientWidth, 1);
    this.height = Math.max(canvas.clientHeight, 1);
    const room = Math.min((this.width - 2 * (MARGIN + this.sideRoom)) / width, (this.height - 2 * MARGIN) / height);
    const fit = clamp(room, 1e-6, LARGEST_FIT);
    this.smallestScale = fit * SMALLEST_PART;
    const middle = this.isFitted ? { x: left + width / 2, y: top + height / 2 } : this.toScene(this.middle);
    this.scale = this.isFitted ? fit : Math.max(this.scale, this.smallestScale);
    this.x = clamp(middle.x, left, left + width) - this.middle.x / this.scale;
    this.y = clamp(middle.y, top, top + height) - this.middle.y / this.scale;
  }

  /** In pixels. */
  get middle(): Point {
    return { x: this.width / 2, y: this.height / 2 };
  }

  pan(right: number, down: number): void {
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.isFitted = false;
  }

  zoom(factor: number, around: Point = this.middle): void {
    this.pan(around.x, around.y);
    this.scale = clamp(this.scale * factor, this.smallestScale, LARGEST_SCALE);
    this.pan(-around.x, -around.y);
  }

  toScene({ x, y }: Point): Point {
    return { x: this.x + x / this.scale, y: this.y + y / this.scale };
  }
}
