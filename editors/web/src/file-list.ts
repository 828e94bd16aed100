// The list of the visitor's files, and what is done to a file as a whole.

import { element } from "../../player/src/page";
import { FIRST_EXAMPLE, openExample } from "./examples";
import { gridsOf, isSame, nameFor } from "./files";
import { button, make, tell, withdraw } from "./notice";
import { usersOf } from "./parts";
import type { File } from "./protocol";
import type { Shelf } from "./shelf";
import type { Workbench } from "./workbench";

export class FileList {
  /** The file that this tab is deleting. */
  private deleting = "";
  /** The files that have been deleted while this tab was open, and can be brought back. */
  private deleted: File[] = [];

  constructor(
    private readonly bench: Workbench,
    private readonly shelf: Shelf,
  ) {}

  show(): void {
    const list = element("files", HTMLElement);
    const names = this.shelf.all.map(({ name }) => name);
    const content = JSON.stringify([names, this.bench.name]);
    // The list stays while it says the same, so that a click on it is not lost.
    if (list.dataset.content === content) return;
    list.dataset.content = content;
    for (const file of this.deleted.filter((file) => isSame(this.shelf.get(file.name), file))) {
      this.deleted = this.deleted.filter((other) => other !== file);
      withdraw(`${file.name} is deleted`);
    }
    const item = (name: string): HTMLElement => {
      const opener = button("", [name], () => this.bench.open(name));
      opener.ariaCurrent = String(name === this.bench.name);
      return make("li", "", opener);
    };
    list.replaceChildren(...names.map(item));
    const current = list.querySelector<HTMLElement>("[aria-current=true]");
    list.scrollTo(0, current?.offsetTop ?? 0);
    document.title = `${this.bench.name} – Topple`;
  }

  async create(file: File): Promise<void> {
    await this.bench.open((await this.shelf.create(file)).name);
  }

  /** Each `@use` of the file, and each in it, is kept right. */
  async rename(from: string, typed: string): Promise<void> {
    await this.bench.store();
    const to = nameFor(typed, from);
    if (to === from) return;
    const grids = gridsOf(this.shelf.all);
    const texts = await this.bench.session.ask("rename", { grids, from, to });
    await this.shelf.rewrite(grids, texts, { renamed: { from, to } });
  }

  async remove(): Promise<void> {
    await this.bench.store();
    const { file } = this.bench;
    const users = await usersOf(this.bench.session, file.name, this.shelf.all);
    this.deleting = file.name;
    await this.shelf.remove(file);
    const warning = users.length ? ` It is a part of ${users.join(" and ")}.` : "";
    this.noteDeleted(file, `.${warning}`);
  }

  /** A button for each deleted file, since the next message takes the place of the one with Undo. */
  restoreButtons(): HTMLElement[] {
    return this.deleted.map((file) => button("", [`Bring back ${file.name}`], () => this.restore(file)));
  }

  private noteDeleted(file: File, ending: string): void {
    this.deleted.push(file);
    tell(`${file.name} is deleted${ending}`, ["Undo", () => this.restore(file)]);
  }

  private async restore(file: File): Promise<void> {
    await this.create(file);
    this.deleted = this.deleted.filter((other) => other !== file);
  }

  /** Opens another file in place of one that is no longer there. */
  async leave(name: string): Promise<void> {
    const { file } = this.bench;
    if (name !== this.deleting) this.noteDeleted(file, " in another tab.");
    this.deleting = name;
    const [next] = this.shelf.all;
    await (next ? this.bench.open(next.name) : openExample(this.bench, this.shelf, FIRST_EXAMPLE));
    this.deleting = "";
  }
}
