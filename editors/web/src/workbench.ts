// The open file: its editor, and all that is shown of it.

import { redo, undo } from "@codemirror/commands";
import type { EditorState, Text } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { FromPlayer } from "../../player/src/messages";
import { element } from "../../player/src/page";
import { connect, receive } from "../../player/src/player";
import { Stopped } from "./core";
import { editorState, showReport } from "./editor";
import { complain, reasonOf } from "./notice";
import { offsetOfPlace, placeAt, rangeAt, toCore, toEditor } from "./places";
import type { Change, File, Report } from "./protocol";
import { Session } from "./session";
import type { Shelf } from "./shelf";

/** A long text takes a while to play and to store, so that waits for a pause in the typing. */
const CHARACTERS_PER_MS_OF_PAUSE = 2000;
const LONGEST_PAUSE_MS = 1000;

export class Workbench {
  readonly view = new EditorView({ parent: element("text", HTMLElement) });
  readonly session: Session;
  onReport: (report: Report) => void = () => {};
  onUpdate: (update: ViewUpdate) => void = () => {};
  onOpen: () => void = () => {};
  /** Each file keeps its undo history while another is open. */
  private readonly states = new Map<string, EditorState>();
  private opened: File = { name: "", text: "" };
  private stored: Text | undefined;
  private isNew = true;
  private reporting: "no" | "yes" | "again" = "no";
  private timer: number | undefined;

  constructor(
    module: WebAssembly.Module,
    private readonly shelf: Shelf,
  ) {
    this.session = new Session(module, () => ({ file: this.file, others: this.parts() }));
    connect((message) => void this.obey(message));
    document.addEventListener("visibilitychange", () => this.store());
    addEventListener("beforeunload", () => this.store());
  }

  get name(): string {
    return this.opened.name;
  }

  get file(): File {
    return { ...this.opened, text: this.view.state.doc.toString() };
  }

  open(file: File): void {
    this.store();
    this.states.set(this.name, this.view.state);
    const known = this.states.get(file.name);
    const listener = EditorView.updateListener.of((update) => this.follow(update));
    this.view.setState(
      known?.doc.toString() === file.text && file.text ? known : editorState(file, this.session, listener),
    );
    [this.opened, this.stored, this.isNew] = [file, this.view.state.doc, true];
    this.shelf.noteOpen(file.name);
    this.session.reopen();
    this.onOpen();
    this.refresh(0);
  }

  /** Makes edits that the core has worked out for this version of the text, as one step to undo. */
  apply(version: Text, changes: Change[]): void {
    if (version !== this.view.state.doc) throw new Error("the text has changed meanwhile");
    this.view.dispatch({ changes: toEditor(version, changes), userEvent: "topple" });
  }

  store(): void {
    if (this.stored && this.stored !== this.view.state.doc) this.shelf.save(this.file);
    this.stored &&= this.view.state.doc;
  }

  /** Any grid may be used as a part, the open one by a cycle. */
  private parts(): File[] {
    return this.name.endsWith(".dom") ? this.shelf.all.filter(({ name }) => name.endsWith(".dom")) : [];
  }

  private follow(update: ViewUpdate): void {
    const { doc, selection } = update.state;
    this.onUpdate(update);
    if (update.docChanged) {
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
      const {
        state: { doc },
        viewport,
      } = this.view;
      const visible = rangeAt(doc, { from: viewport.from, to: Math.min(viewport.to + 1, doc.length) });
      const report = await this.session.ask("report", { visible }).catch(complain);
      if (!report || doc !== this.view.state.doc) continue;
      showReport(this.view, report);
      this.onReport(report);
    }
    this.reporting = "no";
  }

  /** What waits for a pause: storing, playing, and the slow checks. */
  private async settle(): Promise<void> {
    const { doc } = this.view.state;
    this.store();
    await this.play();
    const { isUnfinished } = await this.session.ask("report", { visible: rangeAt(doc, { from: 0, to: 0 }) });
    if (isUnfinished && doc === this.view.state.doc && (await this.session.finish())) this.refresh(0);
  }

  private async play(): Promise<void> {
    const { doc } = this.view.state;
    const [player, result] = [element("player", HTMLElement), element("result", HTMLElement)];
    const timeline = await this.session.ask("timeline", {}).catch((error) => {
      if (error instanceof Stopped) throw error;
      return reasonOf(error);
    });
    const printed = timeline === null ? await this.session.ask("result", {}) : timeline;
    if (doc !== this.view.state.doc) return;
    [player.hidden, result.hidden] = [typeof printed === "string", typeof printed !== "string"];
    if (typeof printed === "string") result.textContent = printed;
    else receive({ type: "timeline", timeline: printed, isNew: this.isNew });
    this.isNew &&= typeof printed === "string";
  }

  private async obey(message: FromPlayer): Promise<void> {
    const { doc } = this.view.state;
    if (message.type === "reveal") {
      this.view.dispatch({ selection: { anchor: offsetOfPlace(doc, message.place) }, scrollIntoView: true });
    } else if (message.type === "edit") {
      try {
        const { changes, selection } = await this.session.ask("edit", { operation: message.operation });
        this.apply(doc, changes);
        receive({ type: "edited", selection });
      } catch (error) {
        receive({ type: "refused", message: reasonOf(error) });
      }
    } else {
      (message.type === "undo" ? undo : redo)(this.view);
      receive({ type: "edited", selection: null });
    }
  }
}
