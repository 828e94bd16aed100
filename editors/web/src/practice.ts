// Practise: rounds of Hanoi by hand, each with a budget, and the best result for each size.

import type { PegsTimeline } from "../../player/src/messages";
import { element } from "../../player/src/page";
import type { FileList } from "./file-list";
import { button, make } from "./notice";
import type { Picture } from "./picture";
import { bestResults, noteResult } from "./records";
import type { Shelf } from "./shelf";
import type { Workbench } from "./workbench";

/** A round is an ordinary script with this first line, so it is stored, shared and undone like any other. */
const TITLE = "# Practice\n";
const FIRST_SIZE = 3;

export class Practice {
  private timeline: PegsTimeline | undefined;
  /** The moves after which a hint was asked for. It goes with the next move. */
  private hintedAt: string | undefined;
  /** On a small screen the bar at the top must make room, once the round is shown. */
  private isScrollDue = false;

  constructor(
    private readonly bench: Workbench,
    private readonly shelf: Shelf,
    private readonly files: FileList,
  ) {}

  /** Goes on with the round that is stored, or starts the first. */
  async open(): Promise<void> {
    const stored = this.shelf.all.find(({ text }) => text.startsWith(TITLE));
    await (stored
      ? this.bench.open(stored.name)
      : this.files.create({ name: "practice.hanoi", text: round(FIRST_SIZE) }));
    focusPegs();
    this.isScrollDue = true;
  }

  follow(picture: Picture | undefined): void {
    const isRound = this.bench.view.state.doc.sliceString(0, TITLE.length) === TITLE;
    const timeline = picture && "timeline" in picture ? picture.timeline : undefined;
    const before = this.timeline;
    const now = isRound && timeline?.kind === "pegs" && isClassic(timeline) ? timeline : undefined;
    this.timeline = now;
    // A win counts when it is played to its end, and not when an edit has shortened it.
    if (now && before && !isWon(before) && isWon(now)) noteResult(now.disks, now.moves.length / 2);
    this.show();
    if (now && !before && document.activeElement === document.body) focusPegs();
  }

  private show(): void {
    const { timeline } = this;
    element("practice", HTMLElement).hidden = !timeline;
    const isHinted = this.hintedAt === timeline?.moves;
    document.body.classList.toggle("unaided", Boolean(timeline && !isWon(timeline) && !isHinted));
    if (!timeline) return;
    if (this.isScrollDue) element("practice", HTMLElement).scrollIntoView();
    this.isScrollDue = false;
    element("round", HTMLElement).textContent = describe(timeline, isHinted);
    fill("choices", this.choices(timeline), `${timeline.disks} ${timeline.budget}`);
    const best = [...bestResults()].map(([disks, moves]) =>
      button("record", [`${disks} disks in ${moves}${moves === fewest(disks) ? " ★" : ""}`], () => this.start(disks)),
    );
    fill("records", best.length ? [make("span", "", "Your best:"), ...best] : [], "");
  }

  private choices(timeline: PegsTimeline): HTMLElement[] {
    const { disks, budget } = timeline;
    const again = button("", ["Start again"], () => this.start(disks, budget ?? undefined));
    if (!isWon(timeline)) return [button("", ["Hint"], () => this.hint()), again];
    // Each win halves the moves that were to spare.
    const tighter = fewest(disks) + Math.floor((timeline.moves.length / 2 - fewest(disks)) / 2);
    const more = button("primary", ["One more disk"], () => this.start(disks + 1));
    if (timeline.verdict === "optimal") return [more, again];
    return [more, button("", [`A tighter budget: ${tighter} moves`], () => this.start(disks, tighter))];
  }

  private hint(): void {
    this.hintedAt = this.timeline?.moves;
    this.show();
    focusPegs();
  }

  private start(disks: number, budget?: number): void {
    const { view } = this.bench;
    this.hintedAt = undefined;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: round(disks, budget) },
      userEvent: "topple",
    });
    focusPegs();
  }
}

/** The buttons stay while they say and do the same, so that a press on one is not lost. */
function fill(id: string, children: HTMLElement[], meaning: string): void {
  const list = element(id, HTMLElement);
  const content = JSON.stringify([meaning, children.map(({ textContent }) => textContent)]);
  if (list.dataset.content !== content) list.replaceChildren(...children);
  list.dataset.content = content;
}

/** At first there is room for twice the fewest moves. */
function round(disks: number, budget = 2 * fewest(disks)): string {
  return `${TITLE}disks ${disks}\nfrom A\nto C\nbudget ${budget}\n`;
}

function fewest(disks: number): number {
  return 2 ** disks - 1;
}

/** The text can be edited into another puzzle, whose results are no records. */
function isClassic({ pegs, disks, optimal, start }: PegsTimeline): boolean {
  return pegs.length === 3 && disks > 0 && optimal === fewest(disks) && start.some((stack) => stack.length === disks);
}

function isWon({ verdict }: PegsTimeline): boolean {
  return verdict === "solved" || verdict === "optimal";
}

function describe(timeline: PegsTimeline, isHinted: boolean): string {
  const { pegs, disks, goal, budget, next, verdict } = timeline;
  const made = timeline.moves.length / 2;
  if (verdict === "optimal") return `You have won in ${made} moves, the fewest possible.`;
  if (verdict === "solved") return `You have won in ${made} moves. It can be done in ${fewest(disks)}.`;
  if (isHinted && next) return `Hint: move the top disk of ${pegs[next[0]]} to ${pegs[next[1]]}.`;
  const task = `Move all ${disks} disks to ${pegs[goal.findIndex((stack) => stack.length > 0)]}.`;
  return budget === null ? task : `${task} You have used ${made} of ${budget} moves.`;
}

/** The number keys reach the pegs only while the picture has the focus. */
function focusPegs(): void {
  element("stage", HTMLCanvasElement).focus({ preventScroll: true });
}
