// The list of problems with their fixes, and the menu of code actions.

import { element } from "../../player/src/page";
import { button, complain, make, prose } from "./notice";
import { rangeAt, spanOf } from "./places";
import type { Action, Diagnostic, Range, Report } from "./protocol";
import { BUILD_STALE, type Searches } from "./searches";
import type { Workbench } from "./workbench";

const MOST_LISTED = 30;
/** Fixes are asked for this many problems, and so many are shown for each. */
const MOST_WITH_FIXES = 3;
const MOST_FIXES = 3;
const FIXES_PAUSE_MS = 200;
const SEVERITIES = ["error", "warning", "info"];

export class Actions {
  private timer: number | undefined;
  private listed = "";

  constructor(
    private readonly bench: Workbench,
    private readonly searches: Searches,
  ) {}

  showProblems(report: Report | undefined): void {
    const { diagnostics = [], summary = "", notes = [] } = report ?? {};
    element("headline", HTMLElement).textContent = summary;
    const ranked = diagnostics.toSorted(
      (one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity),
    );
    const [listed, list] = [ranked.slice(0, MOST_LISTED), element("problems", HTMLElement)];
    // The list stays while it says the same, so that a button in it keeps the focus.
    const content = JSON.stringify([listed, notes, ranked.length]);
    if (content !== this.listed) {
      const remarks = [
        ...(ranked.length > MOST_LISTED ? [`${ranked.length - MOST_LISTED} more are marked in the text`] : []),
        ...notes,
      ];
      list.replaceChildren(
        ...listed.map((found) => this.problem(found)),
        ...remarks.map((note) => make("li", "note", ...prose(note))),
      );
    }
    this.listed = content;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      listed
        .slice(0, MOST_WITH_FIXES)
        .forEach((found, index) => void this.showFixes(found, list.children[index]).catch(complain));
    }, FIXES_PAUSE_MS);
  }

  /** The buttons for all that can be done at the cursor. */
  async menu(): Promise<HTMLElement[]> {
    const { doc, selection } = this.bench.view.state;
    const range = rangeAt(doc, selection.main);
    const offered = await this.bench.session.ask("actions", { range });
    return [
      ...((await this.searches.hasStaleFiles()) ? [this.staleButton()] : []),
      ...offered.map((action) => this.button(action, range)),
      button("", ["Format the text"], () => this.format()),
    ];
  }

  /** Starts the build that the formulas of the open file ask for. If they have a fault, the problems say so. */
  async build(): Promise<void> {
    const { doc } = this.bench.view.state;
    const range = rangeAt(doc, { from: 0, to: 0 });
    const offered = await this.bench.session.ask("actions", { range });
    const action = offered.find(({ title }) => title.startsWith("Build"));
    if (action?.refusal) throw new Error(action.refusal);
    if (action) await this.searches.run(action.title, range);
  }

  async format(): Promise<void> {
    const { doc } = this.bench.view.state;
    this.bench.apply(doc, await this.bench.session.ask("format", {}));
  }

  private problem({ range, severity, code, message, related }: Diagnostic): HTMLElement {
    const link = (place: Range, label: (Node | string)[]): HTMLElement =>
      button("place", [make("span", "where", `${place[0][0] + 1}:${place[0][1] + 1}`), " ", ...label], () => {
        const { view } = this.bench;
        view.dispatch({ selection: { anchor: spanOf(view.state.doc, place).from }, scrollIntoView: true });
        view.focus();
      });
    const others =
      severity === "info"
        ? []
        : related.map((other) => make("div", "related", link(other.range, prose(other.message))));
    const item = make("li", severity, link(range, prose(message)), ...others, make("div", "fixes"));
    item.dataset.code = code;
    return item;
  }

  private async showFixes({ range: [start], severity, code }: Diagnostic, item: Element | undefined): Promise<void> {
    // A circuit that works locks on purpose, and needs no fixes for that.
    if (severity === "info" && code === "conflict-lock") return;
    const offered = await this.bench.session.ask("actions", { range: [start, start] });
    const [fixes, list] = [offered.filter(({ isFix }) => isFix).slice(0, MOST_FIXES), item?.querySelector(".fixes")];
    const buttons = fixes.map((action) => this.button(action, [start, start]));
    if (code === "stale-part") buttons.push(this.staleButton());
    if (list?.textContent !== buttons.map(({ textContent }) => textContent).join("")) list?.replaceChildren(...buttons);
  }

  private staleButton(): HTMLElement {
    return button("", [BUILD_STALE], () => this.searches.buildStale());
  }

  private button({ title, isSearch, refusal }: Action, range: Range): HTMLElement {
    return button(refusal ? "refused" : "", prose(title), async () => {
      const { doc } = this.bench.view.state;
      if (refusal) throw new Error(refusal);
      if (isSearch) await this.searches.run(title, range);
      else this.bench.apply(doc, (await this.bench.session.ask("act", { range, title })).changes);
    });
  }
}
