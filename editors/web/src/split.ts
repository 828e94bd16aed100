// The border between the picture and the text, which the visitor can move.

import { clamp } from "../../player/src/geometry";
import { element } from "../../player/src/page";

const KEY_STEPS: Record<string, number> = { ArrowLeft: -5, ArrowRight: 5 };

export function setUpSplit(): void {
  const border = element("split", HTMLElement);
  const moveTo = (percent: number): void => {
    border.ariaValueNow = String(Math.round(clamp(percent, 20, 80)));
    document.body.style.setProperty("--split", `${clamp(percent, 20, 80)}%`);
  };
  border.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    border.setPointerCapture(event.pointerId);
  });
  border.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (border.hasPointerCapture(pointerId)) moveTo((100 * clientX) / innerWidth);
  });
  border.addEventListener("keydown", ({ key }) => moveTo(Number(border.ariaValueNow) + (KEY_STEPS[key] ?? 0)));
}
