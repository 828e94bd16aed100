// The open file: its editor, and all that is shown of it.

import { redo, undo } from "@codemirror/commands";
import { type EditorState, type Text, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { FromPlayer } from "../../player/src/messages";
import { element } from "../../player/src/page";
import { connect, receive } from "../../player/src/player";
import { Draft } from "./draft";
import { editorState, showReport } from "./editor";
import { isGrid, isSame } from "./files";
import { complain, forgetComplaint, reasonOf } from "./notice";
import { type Picture, pictureOf, showPicture } from "./picture";
import { difference, offsetOfPlace, placeAt, rangeAt, toCore, toEditor } from "./places";
import type { Change, File, Puzzle, Report } from "./protocol";
import { Session } from "./session";
import type { News, Shelf } from "./shelf";
import { noteOpen } from "./store";

/** A long text takes a while to play and to store, so that waits for a pause in the typing. */
const CHARACTERS_PER_MS_OF_PAUSE = 2000;
const LONGEST_PAUSE_MS = 1000;

/** What the rest of the page is told. A report or a picture is `undefined` until the open file has one. */
export interface Listeners {
  onReport(report: Report | undefined): void;
  onPicture(picture: Picture | undefined): void;
  onUpdate(update: ViewUpdate): void;
  /** Another file is open, or the list of files has changed. */
  onFiles(): void;
  /** The open file has been deleted. */
  onGone(name: string): void;
  onSave(): void;
}

export class Workbench {
  readonly view = new EditorView({ parent: element("text", HTMLElement) });
  readonly session: Session;
  /** Each file keeps its undo history while another is open. */
  private readonly states = new Map<string, EditorState>();
  private draft = new Draft({ name: "", text: "" }, () => ({ text: "" }));
  private puzzle: Puzzle = {};
  /** The name and the other grids that the core has been given. */
  private known = { name: "", others: [] as File[] };
  private reporting: "no" | "yes" | "again" = "no";
  private timer: number | undefined;

  constructor(
    module: WebAssembly.Module,
    private readonly shelf: Shelf,
    private readonly listeners: Listeners,
  ) {
    this.session = new Session(module, () => ({ file: this.file, others: this.others() }));
    shelf.onChange = (news) => this.followShelf(news);
    connect((message) => void this.obey(message));
    document.addEventListener("visibilitychange", () => void this.store());
    addEventListener("beforeunload", (event) => {
      if (shelf.isVolatile || !(this.draft.isStored || this.draft.leaveBehind())) event.preventDefault();
    });
    addEventListener("pagehide", () => this.draft.isStored || this.draft.leaveBehind());
  }

  get name(): string {
    return this.draft.base.name;
  }

  get file(): File {
    return this.draft.file;
  }

  async open(name: string): Promise<void> {
    // Keys may be pressed while the file that is left is stored.
    while (!this.draft.isStored) await this.store();
    const file = this.shelf.get(name);
    if (!file) throw new Error(`${name} is no longer there`);
    this.states.set(this.name, this.view.state);
    const known = this.states.get(name);
    const listener = EditorView.updateListener.of((update) => this.follow(update));
    this.view.setState(known?.doc.toString() === file.text ? known : editorState(file, this.session, listener));
    this.puzzle = { disks: file.disks, to: file.to };
    this.draft = new Draft(file, () => ({ text: this.view.state.doc.toString(), ...this.puzzle }));
    forgetComplaint();
    this.listeners.onReport(undefined);
    this.show(undefined);
    this.reopen();
  }

  /** Makes edits that the core has worked out for this version of the text, as one step to undo. */
  apply(version: Text, changes: Change[]): void {
    if (version !== this.view.state.doc) throw new Error("the text has changed meanwhile");
    this.view.dispatch({ changes: toEditor(version, changes), userEvent: "topple" });
  }

  setPuzzle(puzzle: Puzzle): void {
    this.puzzle = { ...this.puzzle, ...puzzle };
    this.draft.edits++;
    this.reopen();
  }

  store(): Promise<void> {
    return this.shelf.save(this.draft);
  }

  /** Shows the picture as if its file had just been opened: whole, and from its start. */
  replay(): void {
    this.show(undefined);
    this.refresh(0);
  }

  /** Any other grid may be used as a part, and the open one by a cycle. */
  private others(): File[] {
    return isGrid(this.name) ? this.shelf.all.filter(({ name }) => isGrid(name)) : [];
  }

  private reopen(): void {
    if (this.known.name !== this.name) noteOpen(this.name);
    this.known = { name: this.name, others: this.others().filter(({ name }) => name !== this.name) };
    this.session.reopen();
    this.listeners.onFiles();
    this.refresh(0);
  }

  /** Takes up what has changed in the store. Unsaved edits stay, and meet that change when they are stored. */
  private followShelf({ renamed }: News): void {
    const { draft } = this;
    if (!this.name) return;
    if (renamed?.from === this.name && !this.shelf.get(this.name)) draft.base = { ...draft.base, name: renamed.to };
    const stored = this.shelf.get(this.name);
    if (draft.isStored && !stored) {
      this.listeners.onGone(this.name);
      return;
    }
    const isOvertaken = draft.isStored && stored && !isSame(stored, draft.base);
    if (isOvertaken) {
      const changes = difference(draft.base.text, stored.text);
      this.view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
      this.puzzle = { disks: stored.disks, to: stored.to };
      [draft.base, draft.storedEdits] = [stored, draft.edits];
    }
    const others = this.others().filter(({ name }) => name !== this.name);
    const isKnown = (file: File, index: number): boolean =>
      file.name === this.known.others[index]?.name && isSame(file, this.known.others[index]);
    const areKnown = others.length === this.known.others.length && others.every(isKnown);
    if (isOvertaken || !areKnown || this.known.name !== this.name) this.reopen();
    else this.listeners.onFiles();
  }

  private follow(update: ViewUpdate): void {
    const { doc, selection } = update.state;
    this.listeners.onUpdate(update);
    if (update.docChanged) {
      this.draft.edits++;
      forgetComplaint();
      this.session.change(toCore(update.startState.doc, update.changes));
      this.refresh(Math.min(doc.length / CHARACTERS_PER_MS_OF_PAUSE, LONGEST_PAUSE_MS));
    } else if (update.viewportMoved) void this.report();
    if (update.selectionSet)
      receive({ type: "cursor", place: placeAt(doc, selection.main.head), isChosen: !update.docChanged });
  }

  private refresh(pause: number): void {
    void this.report();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle().catch(complain), pause);
  }

  /** One is asked for at a time, so that the core never falls behind the keys. */
  private async report(): Promise<void> {
    const isUnderWay = this.reporting !== "no";
    this.reporting = "again";
    if (isUnderWay) return;
    while (this.reporting === "again") {
      this.reporting = "yes";
      const { doc } = this.view.state;
      const { from, to } = this.view.viewport;
      const visible = rangeAt(doc, { from, to: Math.min(to + 1, doc.length) });
      const report = await this.session.ask("report", { visible }).catch(complain);
      if (!report || doc !== this.view.state.doc) continue;
      showReport(this.view, report);
      this.listeners.onReport(report);
    }
    this.reporting = "no";
  }

  /** What waits for a pause: storing, playing, and the slow checks. */
  private async settle(): Promise<void> {
    const { draft } = this;
    const { doc } = this.view.state;
    const isCurrent = (): boolean => draft === this.draft && doc === this.view.state.doc;
    void this.store();
    const picture = await pictureOf(this.session);
    if (!isCurrent()) return;
    this.show(picture);
    const { isUnfinished } = await this.session.ask("report", { visible: rangeAt(doc, { from: 0, to: 0 }) });
    if (isUnfinished && isCurrent() && (await this.session.finish())) this.refresh(0);
  }

  private show(picture: Picture | undefined): void {
    showPicture(picture);
    this.listeners.onPicture(picture);
  }

  private async obey(message: FromPlayer): Promise<void> {
    const { doc } = this.view.state;
    if (message.type === "save") this.listeners.onSave();
    else if (message.type === "reveal") {
      this.view.dispatch({ selection: { anchor: offsetOfPlace(doc, message.place) }, scrollIntoView: true });
    } else if (message.type === "edit") {
      try {
        const { changes, selection } = await this.session.ask("edit", { operation: message.operation });
        this.apply(doc, changes);
        receive({ type: "edited", selection });
        // The player waits for the picture that follows an edit, even if that has changed nothing.
        if (changes.length === 0) this.refresh(0);
      } catch (error) {
        receive({ type: "refused", message: reasonOf(error) });
      }
    } else {
      (message.type === "undo" ? undo : redo)(this.view);
      receive({ type: "edited", selection: null });
    }
  }
}
