// What the player needs of anything that it shows.
import type { Place } from "../messages";
import type { Camera } from "./camera";
import type { Bounds, Point } from "./geometry";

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

export function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const value = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return {
    paper: value("vscode-editor-background"),
    ink: value("vscode-editor-foreground"),
    faint: value("vscode-editorLineNumber-foreground"),
    accent: value("vscode-focusBorder"),
    font: value("vscode-font-family"),
    fallen: value("fallen"),
    falling: value("falling"),
    locked: value("locked"),
  };
}

export function grouped(value: number): string {
  return value.toLocaleString("en-US");
}
