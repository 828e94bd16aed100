// Zoom and pan: between a scene's units and the canvas's CSS pixels.
import { clamp, type Scene } from "./scene";

export interface Point {
  x: number;
  y: number;
}

const MARGIN = 24;
const LARGEST_FIT = 56;

export class Camera {
  scale = 1;
  /** The scene's point at the top left corner. */
  x = 0;
  y = 0;
  width = 1;
  height = 1;
  /** Until the user moves it, the camera keeps the whole scene in view. */
  isFitted = true;

  frame({ left, top, width, height }: Scene["bounds"], canvas: HTMLElement): void {
    this.width = Math.max(canvas.clientWidth, 1);
    this.height = Math.max(canvas.clientHeight, 1);
    if (!this.isFitted) return;
    const fit = Math.min((this.width - 2 * MARGIN) / width, (this.height - 2 * MARGIN) / height);
    this.scale = clamp(fit, 1e-6, LARGEST_FIT);
    this.x = left + (width - this.width / this.scale) / 2;
    this.y = top + (height - this.height / this.scale) / 2;
  }

  pan(right: number, down: number): void {
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.isFitted = false;
  }

  zoom(factor: number, around: Point = { x: this.width / 2, y: this.height / 2 }): void {
    this.pan(around.x, around.y);
    this.scale = clamp(this.scale * factor, 1e-6, 240);
    this.pan(-around.x, -around.y);
  }

  toScene({ x, y }: Point): Point {
    return { x: this.x + x / this.scale, y: this.y + y / this.scale };
  }
}
