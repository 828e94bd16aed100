// Long work, such as a build. It runs in a worker of its own, while the visitor goes on typing.

import { ChangeSet, type Text } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { element } from "../../player/src/page";
import type { Core } from "./core";
import { gridsOf } from "./files";
import { tell } from "./notice";
import { toEditor } from "./places";
import type { Change, Range } from "./protocol";
import type { Shelf } from "./shelf";
import type { Workbench } from "./workbench";

/** A search that has nothing to offer so long after Cancel is ended. */
const CANCEL_PATIENCE_MS = 3000;

export const BUILD_STALE = "Build all stale files again";

interface Running {
  title: string;
  core: Core;
  isCancelled: boolean;
}

/** The text that a search has started from. */
interface Origin {
  name: string;
  doc: Text;
  /** What has been typed in it since. */
  typed: ChangeSet;
  /** The text with all that was typed. If the editor has another, some other file has been opened. */
  latest: Text;
}

export class Searches {
  private running: Running | undefined;
  /** That of the last search. It is followed after the end too, since the result may still be on offer. */
  private origin: Origin | undefined;

  constructor(
    private readonly bench: Workbench,
    private readonly shelf: Shelf,
  ) {
    element("cancel", HTMLButtonElement).addEventListener("click", () => this.cancel());
    addEventListener("beforeunload", (event) => this.running && event.preventDefault());
  }

  follow({ changes, startState, state }: ViewUpdate): void {
    if (this.origin?.latest !== startState.doc) return;
    this.origin.typed = this.origin.typed.compose(changes);
    this.origin.latest = state.doc;
  }

  async run(title: string, range: Range): Promise<void> {
    const { state } = this.bench.view;
    const origin = { name: this.bench.name, doc: state.doc, typed: state.changes(), latest: state.doc };
    await this.withProgress(title, async (running) => {
      this.origin = origin;
      await running.core.ask("finish", {});
      const { changes, warnings, bestSoFar } = await running.core.ask("act", { range, title });
      const use = (): Promise<void> => this.use(origin, changes, warnings);
      if (!running.isCancelled) await use();
      else if (bestSoFar) tell(`${title}: cancelled. The best so far is ${bestSoFar}.`, ["Use it", use]);
    });
  }

  async hasStaleFiles(): Promise<boolean> {
    await this.bench.store();
    return this.bench.session.ask("hasStale", { grids: gridsOf(this.shelf.all) });
  }

  async buildStale(): Promise<void> {
    await this.bench.store();
    const grids = gridsOf(this.shelf.all);
    await this.withProgress(BUILD_STALE, async (running) => {
      const { texts, warnings } = await running.core.ask("buildStale", { grids });
      if (running.isCancelled) return;
      await this.bench.store();
      await this.shelf.rewrite(grids, texts);
      const names = Object.keys(texts);
      tell([names.length ? `Built again: ${names.join(", ")}.` : "", ...warnings].join(" ").trim());
    });
  }

  private async withProgress(title: string, work: (running: Running) => Promise<void>): Promise<void> {
    if (this.running) throw new Error(`“${this.running.title}” is still at work; wait for it, or cancel it`);
    const running = { title, core: this.bench.session.fork(), isCancelled: false };
    const bar = element("search", HTMLElement);
    running.core.onProgress = (done, words) => {
      element("meter", HTMLProgressElement).value = done;
      element("searching", HTMLElement).textContent = words ? `${title}: ${words}` : title;
    };
    running.core.onProgress(0, "");
    [this.running, bar.hidden] = [running, false];
    tell("");
    try {
      await work(running);
    } catch (error) {
      if (!running.isCancelled) throw error;
    } finally {
      running.core.stop();
      [this.running, bar.hidden] = [undefined, true];
    }
  }

  private cancel(): void {
    const { running } = this;
    if (!running) return;
    running.isCancelled = true;
    running.core.cancel();
    setTimeout(() => running.core.stop(), CANCEL_PATIENCE_MS);
  }

  private async use({ name, doc, typed, latest }: Origin, found: Change[], warnings: string[]): Promise<void> {
    const changes = ChangeSet.of(toEditor(doc, found), doc.length);
    let isOverwritten = latest !== this.bench.view.state.doc;
    changes.iterChangedRanges((from, to) => {
      isOverwritten ||= typed.touchesRange(from, to) !== false;
    });
    if (!isOverwritten) {
      this.bench.view.dispatch({ changes: changes.map(typed), userEvent: "topple" });
      this.bench.replay();
      if (warnings.length) tell(warnings.join(" "));
      return;
    }
    // Neither what was typed nor what was found is lost.
    const file = await this.shelf.create({ name, text: changes.apply(doc).toString() });
    const message = `You went on working meanwhile, so the result is in the new file ${file.name}.`;
    tell([message, ...warnings].join(" "), ["Open it", () => this.bench.open(file.name)]);
  }
}
