// Dominoes from far above, straight into pixels. A frame paints only what has fallen since the last one,
// since painting 150,000 dominoes for each would stall the editor.
import type { Camera } from "./camera";
import type { Theme } from "./scene";

export interface Dot {
  row: number;
  column: number;
  /** When it starts to fall. */
  tick: number;
}

/** The front of the wave is at least this deep and this bold, in pixels, so that the eye can follow it. */
const FRONT_DEPTH = 6;
const FRONT_SIZE = 2;

export class Dots {
  /** Without the front. It holds for one view, and has so many dots fallen. */
  private picture: { view: string; image: ImageData; fallen: number } | undefined;

  /** The last to fall come first. */
  constructor(private readonly dots: readonly Dot[]) {}

  /** What started to fall within the last `frontTicks` is shown as falling. */
  draw(pen: CanvasRenderingContext2D, time: number, frontTicks: number, camera: Camera, theme: Theme): void {
    const { width, height } = pen.canvas;
    const corner = [camera.x, camera.y].map((start) => (start * camera.scale).toFixed(2));
    const view = [width, height, camera.scale, ...corner, theme.faint, theme.fallen].join();
    const fallen = this.countBefore(time);
    if (this.picture?.view !== view || this.picture.fallen > fallen) {
      this.picture = { view, image: new ImageData(width, height), fallen: 0 };
      paint(this.picture.image, this.dots, camera, theme.faint);
    }
    paint(this.picture.image, this.between(this.picture.fallen, fallen), camera, theme.fallen);
    this.picture.fallen = fallen;

    const frame = new ImageData(this.picture.image.data.slice(), width);
    const isMoving = this.countBefore(time - frontTicks) < this.countBefore(Number.MAX_SAFE_INTEGER);
    const behindFront = this.countBefore(time - Math.max(frontTicks, FRONT_DEPTH / camera.scale));
    if (isMoving) paint(frame, this.between(behindFront, fallen), camera, theme.falling, FRONT_SIZE);
    pen.putImageData(frame, 0, 0);
  }

  /** How many start to fall before this time. */
  private countBefore(time: number): number {
    let [low, high] = [0, this.dots.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.dots[middle]?.tick ?? 0) < time) high = middle;
      else low = middle + 1;
    }
    return this.dots.length - low;
  }

  /** By their places in the order of falling. */
  private between(first: number, end: number): Dot[] {
    return this.dots.slice(this.dots.length - end, this.dots.length - first);
  }
}

function paint(image: ImageData, dots: readonly Dot[], camera: Camera, colour: string, leastSize = 1): void {
  const { width, height } = image;
  const pixels = new Uint32Array(image.data.buffer);
  const pixel = toPixel(colour);
  const scale = camera.scale * devicePixelRatio;
  // The dots of a chain touch, so that it reads as a line.
  const size = Math.max(Math.ceil(scale), leastSize);
  for (const { row, column } of dots) {
    const left = Math.floor((column - camera.x) * scale);
    const top = Math.floor((row - camera.y) * scale);
    for (let y = Math.max(top, 0); y < Math.min(top + size, height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + size, width); x++) pixels[y * width + x] = pixel;
    }
  }
}

const sampler = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

function toPixel(colour: string): number {
  if (!sampler) return 0;
  sampler.reset();
  sampler.fillStyle = colour;
  sampler.fillRect(0, 0, 1, 1);
  return new Uint32Array(sampler.getImageData(0, 0, 1, 1).data.buffer)[0] ?? 0;
}
