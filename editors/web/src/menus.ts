// The bar at the top, and its dialogs.

import { element } from "../../player/src/page";
import type { Actions } from "./actions";
import { openFiles, savePng, saveSvg, saveText, share } from "./exchange";
import { button, complain, make, tell } from "./notice";
import type { File } from "./protocol";
import type { Shelf } from "./shelf";
import type { Workbench } from "./workbench";

const FIRST_EXAMPLE = "gates/half-adder.dom";

/** For each kind of new file: what it is called in the menu, its name and its first text. */
const TEMPLATES = [
  ["Blank grid", "grid.dom", ""],
  [
    "Circuit from a formula",
    "circuit.dom",
    "; Change the formula, and then press “Build a circuit” below.\n@spec sum[2:0] = a[1:0] + b[1:0]\n",
  ],
  ["Hanoi moves", "moves.hanoi", "disks 3\nA -> C\n"],
  ["Card stack", "stack.cards", "stack 1 2 3\n"],
] as const;

/** Whether a `@use` in one file has the other's name, in whatever folder. */
function uses({ text }: File, part: File): boolean {
  const isUse = (line: string): boolean =>
    line.startsWith("@use") && `/${part.name}`.endsWith(`/${line.trim().split(/[ /]/).at(-1)}`);
  return text.split("\n").some(isUse);
}

/** An example comes with the other examples that it uses. */
export function openExample(bench: Workbench, shelf: Shelf, name = FIRST_EXAMPLE): void {
  const example = EXAMPLES.find((other) => other.name === name);
  if (!example) return;
  bench.store();
  bench.open(shelf.adopt([example, ...EXAMPLES.filter((other) => uses(example, other))]));
}

export function setUpMenus(bench: Workbench, shelf: Shelf, actions: Actions): void {
  const create = (name: string, text: string, disks?: number): void =>
    bench.open(shelf.adopt([{ name: shelf.freeName(name), text, disks }]));
  const picker = element("picker", HTMLInputElement);
  menu("new-menu", () => TEMPLATES.map(([label, name, text]) => button("", [label], () => create(name, text))));
  menu("examples-menu", () => EXAMPLES.map(({ name }) => button("", [name], () => openExample(bench, shelf, name))));
  menu("actions-menu", () => actions.menu());
  menu("file-menu", () => [
    button("", ["Open files…"], () => picker.click()),
    button("", ["Save the text"], () => saveText(bench)),
    button("", ["Save the picture as SVG"], () => saveSvg(bench, false)),
    button("", ["Save the picture as a moving SVG"], () => saveSvg(bench, true)),
    button("", ["Save the picture as PNG"], () => savePng(bench)),
    make("hr", ""),
    button("", ["Rename…"], () => rename(bench, shelf)),
    button("", ["Delete…"], () => remove(bench, shelf)),
  ]);

  const list = element("files", HTMLSelectElement);
  list.addEventListener("change", () => bench.open(shelf.get(list.value) ?? bench.file));
  bench.onOpen = () => {
    list.replaceChildren(...shelf.all.map(({ name }) => new Option(name, name, false, name === bench.name)));
    document.title = `${bench.name} – Topple`;
  };

  picker.addEventListener("change", () => {
    openFiles(bench, shelf, [...(picker.files ?? [])]).catch(complain);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    // The editor would paste the file's text into the open one.
    event.preventDefault();
    event.stopPropagation();
    openFiles(bench, shelf, [...event.dataTransfer.files]).catch(complain);
  };
  addEventListener("drop", drop, true);

  element("share", HTMLButtonElement).addEventListener("click", () => share(bench, shelf).catch(complain));
  element("dismiss", HTMLButtonElement).addEventListener("click", () => tell(""));
  element("help", HTMLButtonElement).addEventListener("click", () => element("guide", HTMLDialogElement).showModal());
  element("judge", HTMLButtonElement).addEventListener("click", () =>
    element("judging", HTMLDialogElement).showModal(),
  );
  element("answer-form", HTMLFormElement).addEventListener("submit", ({ submitter }) => {
    const [answer, disks] = [
      element("answer", HTMLTextAreaElement).value,
      element("disks", HTMLInputElement).valueAsNumber,
    ];
    if (submitter?.id === "judge-it") create("answer.txt", answer, Number.isNaN(disks) ? undefined : disks);
  });
}

/** A menu is filled as it opens, and lies below the button that opens it. */
function menu(id: string, items: () => HTMLElement[] | Promise<HTMLElement[]>): void {
  const [list, opener] = [element(id, HTMLElement), document.querySelector(`[popovertarget="${id}"]`)];
  const fill = async (): Promise<void> => {
    list.replaceChildren(...(await items()));
    const { left, bottom } = opener?.getBoundingClientRect() ?? { left: 0, bottom: 0 };
    list.style.left = `${Math.max(Math.min(left, innerWidth - list.offsetWidth - 8), 8)}px`;
    list.style.top = `${Math.max(Math.min(bottom + 4, innerHeight - list.offsetHeight - 8), 8)}px`;
    list.querySelector("button")?.focus();
  };
  list.addEventListener("toggle", () =>
    list.matches(":popover-open") ? fill().catch(complain) : list.replaceChildren(),
  );
  list.addEventListener("click", ({ target }) => target !== list && list.hidePopover());
  list.addEventListener("keydown", (event) => {
    const [buttons, step] = [[...list.querySelectorAll("button")], { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!step) return;
    event.preventDefault();
    buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
  });
}

function rename(bench: Workbench, shelf: Shelf): void {
  const old = bench.file;
  const typed = prompt("The new name of this file", old.name)?.trim().replace(/^\/+/, "").slice(0, 180);
  if (!typed || typed === old.name) return;
  const name = /\.\w+$/.test(typed) ? typed : typed + (old.name.match(/\.\w+$/)?.[0] ?? "");
  if (shelf.get(name)) throw new Error(`there is a file ${name} already`);
  bench.store();
  shelf.remove(old.name);
  bench.open(shelf.adopt([{ ...old, name }]));
  const users = shelf.all.filter((file) => uses(file, old)).map((file) => file.name);
  if (users.length > 0) tell(`Change the @use of ${old.name} to the new name in ${users.join(", ")}.`);
}

function remove(bench: Workbench, shelf: Shelf): void {
  if (!confirm(`Delete ${bench.name} from this browser? That cannot be undone.`)) return;
  bench.store();
  shelf.remove(bench.name);
  const [next] = shelf.all;
  if (next) bench.open(next);
  else openExample(bench, shelf);
}
