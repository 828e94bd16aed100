// A switch or a field for each input of a circuit, a lamp for each output, and what comes of its checks.

import type { GridTimeline, Operation, Port, Word } from "./messages";
import { element } from "./page";

type Edit = (operation: Operation) => void;

export function showPorts(timeline: GridTimeline, edit: Edit): void {
  const { inputs, outputs, words, check } = timeline;
  const [inputList, outputList] = [element("inputs", HTMLElement), element("outputs", HTMLElement)];
  const given = words[0].length ? words[0] : numbered("In", inputs);
  showEach(inputList, given, (word, index) => {
    if (word.width > 1) return field(word, edit);
    const button = document.createElement("button");
    const input = words[0].length ? timeline.names[0].findIndex((name) => name.split("[")[0] === word.name) : index;
    button.addEventListener("click", () => edit({ kind: "switch", input }));
    return button;
  });
  showEach(outputList, words[1].length ? words[1] : numbered("Out", outputs), () => document.createElement("output"));
  element("no-ports", HTMLElement).hidden = inputs.length > 0 || check !== null;

  const [line, preview] = [element("check", HTMLElement), element("preview", HTMLButtonElement)];
  line.textContent = line.title = check?.message.replaceAll("`", "") ?? "";
  line.classList.toggle("fails", check?.holds === false);
  preview.hidden = check?.inputs === undefined;
  preview.onclick = () => edit({ kind: "inputs", values: check?.inputs ?? "" });
}

function numbered(noun: string, ports: Port[]): Word[] {
  return ports.map(([, , isOn], index) => ({ name: `${noun} ${index + 1}`, width: 1, value: String(Number(isOn)) }));
}

function field({ name, width }: Word, edit: Edit): HTMLElement {
  const [label, input] = [document.createElement("label"), document.createElement("input")];
  const largest = String(2n ** BigInt(width) - 1n);
  Object.assign(input, { inputMode: "numeric", size: Math.min(largest.length + 1, 22), title: `From 0 to ${largest}` });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("change", () => edit({ kind: "inputs", values: `${name}=${input.value.trim() || 0}` }));
  label.append(`${name}: `, input);
  return label;
}

/** The elements stay for as long as the words do, so that the one with the focus keeps it. */
function showEach(list: HTMLElement, words: Word[], make: (word: Word, index: number) => HTMLElement): void {
  const shape = words.map(({ name, width }) => `${name}:${width}`).join();
  if (list.dataset.shape !== shape) list.replaceChildren(...words.map(make));
  list.dataset.shape = shape;
  words.forEach(({ name, value }, index) => {
    const shown = list.children[index];
    const input = shown?.querySelector("input");
    if (input) {
      // A number that is being typed is left alone.
      if (input.defaultValue !== value || input !== document.activeElement) input.value = value;
      input.defaultValue = value;
    } else if (shown) {
      shown.textContent = `${name}: ${value}`;
      shown.classList.toggle("on", value !== "0");
      if (shown instanceof HTMLButtonElement) shown.ariaPressed = String(value !== "0");
    }
  });
}
