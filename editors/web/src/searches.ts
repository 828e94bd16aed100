// Long work, such as a build. It runs in a worker of its own, while the visitor goes on typing.

import { ChangeSet, type Text } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { element } from "../../player/src/page";
import type { Core } from "./core";
import { tell } from "./notice";
import { toEditor } from "./places";
import type { Change, Range } from "./protocol";
import type { Shelf } from "./shelf";
import type { Workbench } from "./workbench";

/** A search that has nothing to offer so long after Cancel is ended. */
const CANCEL_PATIENCE_MS = 3000;

interface Search {
  core: Core;
  name: string;
  /** The text that it started from, and what has been typed in that since. */
  doc: Text;
  typed: ChangeSet;
  /** The text with all that was typed. If the editor has another, some other file has been opened. */
  latest: Text;
  isCancelled: boolean;
}

export class Searches {
  /** The last one. It is followed after its end too, since its result may still be on offer. */
  private search: Search | undefined;

  constructor(
    private readonly bench: Workbench,
    private readonly shelf: Shelf,
  ) {
    element("cancel", HTMLButtonElement).addEventListener("click", () => this.cancel());
  }

  follow({ changes, startState, state }: ViewUpdate): void {
    if (this.search?.latest !== startState.doc) return;
    this.search.typed = this.search.typed.compose(changes);
    this.search.latest = state.doc;
  }

  async run(title: string, range: Range): Promise<void> {
    this.search?.core.stop();
    const { state } = this.bench.view;
    const { doc } = state;
    const core = this.bench.session.fork();
    const search = { core, name: this.bench.name, doc, typed: state.changes(), latest: doc, isCancelled: false };
    const bar = element("search", HTMLElement);
    core.onProgress = (done, words) => {
      element("meter", HTMLProgressElement).value = done;
      element("searching", HTMLElement).textContent = words ? `${title}: ${words}` : title;
    };
    core.onProgress(0, "");
    [this.search, bar.hidden] = [search, false];
    tell("");
    try {
      await core.ask("finish", {});
      const { changes, warnings, bestSoFar } = await core.ask("act", { range, title });
      const use = (): Promise<void> => this.use(search, changes, warnings);
      if (!search.isCancelled) await use();
      else if (bestSoFar) tell(`${title}: cancelled. The best so far is ${bestSoFar}.`, ["Use it", use]);
    } catch (error) {
      if (!search.isCancelled) throw error;
    } finally {
      core.stop();
      if (this.search === search) bar.hidden = true;
    }
  }

  private cancel(): void {
    const { search } = this;
    if (!search) return;
    search.isCancelled = true;
    search.core.cancel();
    setTimeout(() => search.core.stop(), CANCEL_PATIENCE_MS);
  }

  private async use({ name, doc, typed, latest }: Search, found: Change[], warnings: string[]): Promise<void> {
    const changes = ChangeSet.of(toEditor(doc, found), doc.length);
    let isOverwritten = latest !== this.bench.view.state.doc;
    changes.iterChangedRanges((from, to) => {
      isOverwritten ||= typed.touchesRange(from, to) !== false;
    });
    if (!isOverwritten) {
      this.bench.view.dispatch({ changes: changes.map(typed), userEvent: "topple" });
      this.bench.replay();
      return tell(warnings.join(" "));
    }
    // Neither what was typed nor what was found is lost.
    const file = await this.shelf.create({ name, text: changes.apply(doc).toString() });
    const message = `You went on working meanwhile, so the result is in the new file ${file.name}.`;
    tell([message, ...warnings].join(" "), ["Open it", () => this.bench.open(file.name)]);
  }
}
