// A switch for each input of a circuit, a lamp for each output, and what comes of its table.

import type { GridTimeline, Port } from "../messages";
import { element } from "./page";

export function showPorts({ inputs, outputs, check }: GridTimeline, onSwitch: (input: number) => void): void {
  showEach(element("inputs", HTMLElement), inputs, "In", (index) => {
    const button = document.createElement("button");
    button.addEventListener("click", () => onSwitch(index));
    return button;
  });
  showEach(element("outputs", HTMLElement), outputs, "Out", () => document.createElement("output"));
  element("no-ports", HTMLElement).hidden = inputs.length > 0;
  const line = element("check", HTMLElement);
  line.textContent = line.title = check?.message ?? "";
  line.classList.toggle("fails", check?.holds === false);
}

/** Elements that are already there are kept, so that the one with the focus keeps it. */
function showEach(list: HTMLElement, ports: Port[], name: string, make: (index: number) => HTMLElement): void {
  while (list.children.length > ports.length) list.lastElementChild?.remove();
  ports.forEach(([line, , isOn], index) => {
    const shown = list.children[index] ?? list.appendChild(make(index));
    shown.textContent = `${name} ${index + 1}: ${Number(isOn)}`;
    shown.setAttribute("title", `Line ${line + 1}`);
    shown.classList.toggle("on", isOn);
    if (shown instanceof HTMLButtonElement) shown.ariaPressed = String(isOn);
  });
}
