// A switch or a field for each input of a circuit, a lamp for each output, and what comes of its checks.

import type { GridTimeline, Operation, PegsTimeline, Port, Word } from "./messages";
import { element } from "./page";
import type { Playback } from "./playback";

/** The playback whose ports the elements were made for. */
let shown: Playback | undefined;

export function showPorts(playback: Playback): void {
  const grid = playback.grid?.timeline;
  const [inputList, outputList] = [element("inputs", HTMLElement), element("outputs", HTMLElement)];
  if (shown !== playback) for (const list of [inputList, outputList]) delete list.dataset.shape;
  shown = playback;

  const edit = (operation: Operation): void =>
    playback.tools.isEditing ? playback.tools.edit(operation) : playback.setOff(operation);
  const inputs = grid ? named(grid.words[0], "In", grid.inputs) : [];
  showEach(inputList, inputs, playback.tools.isIdle, (word, index) => {
    if (word.width > 1) return field(word, edit);
    const button = Object.assign(document.createElement("button"), { className: "switch" });
    button.addEventListener("click", () => {
      const now = playback.grid?.timeline;
      if (now) edit({ kind: "switch", input: portOf(now, word, index) });
    });
    return button;
  });
  showEach(outputList, grid ? named(grid.words[1], "Out", grid.outputs) : [], true, () =>
    document.createElement("output"),
  );

  const check = grid ? grid.check : playback.pegs && checkOf(playback.pegs.timeline);
  element("no-ports", HTMLElement).hidden = inputs.length > 0 || Boolean(check);
  const [line, preview] = [element("check", HTMLElement), element("preview", HTMLButtonElement)];
  const message = check?.message.replaceAll("`", "") ?? "";
  if (line.textContent !== message) line.textContent = line.title = message;
  line.classList.toggle("fails", check?.holds === false);
  preview.hidden = check?.inputs === undefined;
  preview.onclick = () => edit({ kind: "inputs", values: check?.inputs ?? "" });
}

/** The verdict on each phase of some moves, or that their budget is lost. */
function checkOf({ phases, doomed, budget }: PegsTimeline): GridTimeline["check"] {
  if (doomed === null) return { holds: true, message: phases ?? "" };
  return {
    holds: false,
    message: `After move ${doomed}, the budget of ${budget} cannot be met. Undo takes moves back.`,
  };
}

/** Ports that have no names are numbered. */
function named(words: Word[], noun: string, ports: Port[]): Word[] {
  if (words.length) return words;
  return ports.map(([, , isOn], index) => ({ name: `${noun} ${index + 1}`, width: 1, value: String(Number(isOn)) }));
}

function portOf({ words, names }: GridTimeline, word: Word, index: number): number {
  return words[0].length ? names[0].findIndex((name) => name.split("[")[0] === word.name) : index;
}

function field({ name, width }: Word, edit: (operation: Operation) => void): HTMLElement {
  const [label, input] = [document.createElement("label"), document.createElement("input")];
  const largest = String(2n ** BigInt(width) - 1n);
  Object.assign(input, { inputMode: "numeric", size: Math.min(largest.length + 1, 22), title: `From 0 to ${largest}` });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", () => input.classList.add("typing"));
  input.addEventListener("blur", () => input.classList.remove("typing"));
  input.addEventListener("change", () => {
    input.classList.remove("typing");
    edit({ kind: "inputs", values: `${name}=${input.value.trim() || 0}` });
  });
  label.append(`${name}: `, input);
  return label;
}

/** The elements stay for as long as the words do, so that the one with the focus keeps it. */
function showEach(
  list: HTMLElement,
  words: Word[],
  isSettled: boolean,
  make: (word: Word, index: number) => HTMLElement,
): void {
  const shape = words.map(({ name, width }) => `${name}:${width}`).join();
  if (list.dataset.shape !== shape) list.replaceChildren(...words.map(make));
  list.dataset.shape = shape;
  words.forEach(({ name, value }, index) => {
    const item = list.children[index];
    const input = item?.querySelector("input");
    if (input) {
      // A number is left alone while it is typed, and until the editor has taken or refused it.
      if (isSettled && !input.classList.contains("typing") && input.value !== value) input.value = value;
    } else if (item && item.textContent !== `${name}: ${value}`) {
      item.textContent = `${name}: ${value}`;
      item.classList.toggle("on", value !== "0");
      if (item instanceof HTMLButtonElement) item.ariaPressed = String(value !== "0");
    }
  });
}
