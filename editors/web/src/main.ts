// Starts the page.

import { redo, undo } from "@codemirror/commands";
import { element } from "../../player/src/page";
import { Actions } from "./actions";
import { compile } from "./core";
import { FIRST_EXAMPLE, openExample } from "./examples";
import { openLink, saveText } from "./exchange";
import { FileList } from "./file-list";
import { setUpFormulaDialog } from "./formula-dialog";
import { setUpPuzzle, showPuzzle } from "./judging";
import { BLANK_GRID, setUpMenus } from "./menus";
import { complain } from "./notice";
import { Practice } from "./practice";
import { Searches } from "./searches";
import { Shelf } from "./shelf";
import { setUpSplit } from "./split";
import { lastOpen } from "./store";
import { Workbench } from "./workbench";

async function start(): Promise<void> {
  const shelf = new Shelf();
  const [module, last] = await Promise.all([compile(), lastOpen(), shelf.load()]);
  let hasAskedToKeep = false;
  const bench: Workbench = new Workbench(module, shelf, {
    onReport: (report) => actions.showProblems(report),
    onPicture: (picture) => {
      showPuzzle(bench, picture);
      practice.follow(picture);
    },
    onFiles: () => files.show(),
    onGone: (name) => files.leave(name).catch(complain),
    onSave: () => saveText(bench),
    onUpdate: (update) => {
      searches.follow(update);
      // A browser that is short of room clears the stores that have not asked to stay.
      if (update.docChanged && !hasAskedToKeep) void navigator.storage?.persist();
      hasAskedToKeep ||= update.docChanged;
    },
  });
  const searches = new Searches(bench, shelf);
  const actions = new Actions(bench, searches);
  const files = new FileList(bench, shelf);
  const practice = new Practice(bench, shelf, files);
  element("practise", HTMLButtonElement).addEventListener("click", () => practice.open().catch(complain));
  setUpMenus(bench, shelf, files, actions);
  setUpFormulaDialog(bench.session, files, actions);
  setUpPuzzle(bench);
  setUpSplit();

  addEventListener("keydown", (event) => {
    const hasControl = event.ctrlKey || event.metaKey;
    if (hasControl && event.key === ".") element("actions-menu", HTMLElement).showPopover();
    else if (hasControl && event.key === "s") saveText(bench);
    else if (hasControl && event.key.toLowerCase() === "z" && !hasOwnUndo(event.target))
      (event.shiftKey ? redo : undo)(bench.view);
    else if (event.shiftKey && event.altKey && event.code === "KeyF") actions.format().catch(complain);
    else return;
    event.preventDefault();
  });
  addEventListener("hashchange", () => openLink(bench, shelf).catch(complain));

  // Opening a file takes a complaint away, so one about the link comes last.
  const failure: unknown = await openLink(bench, shelf).catch((error) => error);
  if (failure === true) return;
  const known = shelf.get(last) ?? shelf.all[0];
  if (known) await bench.open(known.name);
  else await greet(bench, shelf, files);
  if (failure) complain(failure);
}

function hasOwnUndo(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest("input, textarea, .cm-editor") !== null;
}

/** A first stroke would break the circuit that greets a visitor, so it gets a blank sheet. */
async function greet(bench: Workbench, shelf: Shelf, files: FileList): Promise<void> {
  await openExample(bench, shelf, FIRST_EXAMPLE);
  const startSheet = (): void => {
    if (bench.name === FIRST_EXAMPLE && shelf.all.length === 1) files.create(BLANK_GRID).catch(complain);
  };
  element("draw", HTMLButtonElement).addEventListener("click", startSheet, { once: true });
}

// Until a file is open, a click would be lost.
start()
  .catch(complain)
  .finally(() => document.body.removeAttribute("inert"));
