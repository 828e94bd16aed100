// What the player needs of anything that it shows.

import type { Camera } from "./camera";
import type { Bounds, Point } from "./geometry";
import type { Place } from "./messages";

export interface Scene {
  /** The last frame. Frame 0 is the start, and times between frames are drawn too. */
  readonly frames: number;
  readonly framesPerSecond: number;
  /** In the scene's own units. */
  readonly bounds: Bounds;
  describe(frame: number): string;
  draw(pen: CanvasRenderingContext2D, time: number, camera: Camera, theme: Theme, cursor?: Place): void;
  /** The source of what is at this point. */
  sourceAt(point: Point, time: number): Place | undefined;
  /** The frame that shows this place best, if there is one. */
  frameOf(place: Place): number | undefined;
}

export type Theme = Record<"paper" | "ink" | "faint" | "accent" | "fallen" | "falling" | "locked" | "font", string>;

/** The page around the player gives these their values. */
export function readTheme(player: HTMLElement): Theme {
  const style = getComputedStyle(player);
  const value = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return {
    paper: value("paper"),
    ink: value("ink"),
    faint: value("faint"),
    accent: value("accent"),
    font: style.fontFamily,
    fallen: value("fallen"),
    falling: value("falling"),
    locked: value("locked"),
  };
}

export function grouped(value: number): string {
  return value.toLocaleString("en-US");
}
