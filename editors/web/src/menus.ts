// The bar at the top, and its dialogs.

import { element } from "../../player/src/page";
import type { Actions } from "./actions";
import { openExample, TITLES } from "./examples";
import { openFiles, saveAll, savePng, saveSvg, saveText, share } from "./exchange";
import type { FileList } from "./file-list";
import { button, complain, make, tell } from "./notice";
import type { Shelf } from "./shelf";
import type { Workbench } from "./workbench";

export const BLANK_GRID = { name: "grid.dom", text: "" };

/** For each kind of new file: what it is called in the menu, and the file. */
const TEMPLATES = [
  ["Blank grid", BLANK_GRID],
  ["Hanoi moves", { name: "moves.hanoi", text: "disks 3\nA -> C\n" }],
  ["Card stack", { name: "stack.cards", text: "stack 1 2 3\n" }],
] as const;

export function setUpMenus(bench: Workbench, shelf: Shelf, files: FileList, actions: Actions): void {
  const picker = element("picker", HTMLInputElement);
  const group = ([heading, titles]: [string, Record<string, string>]): HTMLElement => {
    const item = ([name, title]: [string, string]): HTMLElement =>
      Object.assign(
        button("", [title], () => openExample(bench, shelf, name)),
        { title: name },
      );
    return make("section", "", make("h2", "", heading), ...Object.entries(titles).map(item));
  };
  menu("examples-menu", () => Object.entries(TITLES).map(group));
  menu("actions-menu", () => actions.menu());
  menu("new-menu", () => TEMPLATES.map(([label, file]) => button("", [label], () => files.create(file))));
  menu("file-menu", () => [
    button("", ["Open files…"], () => picker.click()),
    button("", ["Save the text"], () => saveText(bench)),
    button("", ["Save all files"], () => saveAll(bench, shelf)),
    button("", ["Save the picture as SVG"], () => saveSvg(bench, false)),
    button("", ["Save the picture as a moving SVG"], () => saveSvg(bench, true)),
    button("", ["Save the picture as PNG"], () => savePng(bench)),
    make("hr", ""),
    button("", ["Rename…"], () => {
      const field = Object.assign(element("new-name", HTMLInputElement), {
        defaultValue: bench.name,
        value: bench.name,
      });
      element("renaming", HTMLDialogElement).showModal();
      field.setSelectionRange(0, bench.name.replace(/\.\w+$/, "").length);
    }),
    button("", ["Delete"], () => files.remove()),
    ...files.restoreButtons(),
  ]);

  picker.addEventListener("change", () => {
    if (picker.files?.length) openFiles(bench, shelf, [...picker.files]).catch(complain);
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

  onClick("draw-new", () => files.create(BLANK_GRID));
  onClick("share", () => share(bench, shelf));
  onClick("dismiss", () => tell(""));
  onClick("help", () => element("guide", HTMLDialogElement).showModal());
  onClick("judge", () => element("judging", HTMLDialogElement).showModal());

  onSubmit("rename-it", () => {
    // Another file may have been opened while the dialog was.
    const { defaultValue, value } = element("new-name", HTMLInputElement);
    return files.rename(defaultValue, value);
  });
  onSubmit("judge-it", () => {
    const { value, valueAsNumber } = element("disks", HTMLInputElement);
    const text = element("answer", HTMLTextAreaElement).value;
    return files.create({ name: "answer.txt", text, disks: value ? valueAsNumber : undefined });
  });
}

function onClick(id: string, act: () => unknown): void {
  element(id, HTMLButtonElement).addEventListener("click", () => Promise.resolve(act()).catch(complain));
}

/** Acts when a dialog's form is sent with this button, and not when it is closed with another. */
function onSubmit(id: string, act: () => Promise<void>): void {
  const sender = element(id, HTMLButtonElement);
  sender.form?.addEventListener("submit", ({ submitter }) => submitter === sender && act().catch(complain));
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
