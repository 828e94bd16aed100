// The visitor's files. The browser's store is the truth, and nothing takes the place of a text that was not seen.

import { collectLeftBehind, type Draft, type Unsaved } from "./draft";
import { baseName, type Files, freeName, isSame } from "./files";
import { tell } from "./notice";
import type { File, Grids } from "./protocol";
import { changeAll, replace } from "./store";

/** What one tab tells the others: that something has changed, and whether a file has a new name. */
export interface News {
  renamed?: { from: string; to: string };
}

export class Shelf {
  /** Is told when the files have changed, here or in another tab. */
  onChange: (news: News) => void = () => {};
  /** The store has failed, so the files are only in this tab. */
  isVolatile = false;
  private files: Files = new Map();
  private turns: Promise<unknown> = Promise.resolve();
  private readonly tabs = new BroadcastChannel("topple");
  private isReloadDue = false;

  async load(): Promise<void> {
    this.tabs.addEventListener("message", ({ data }: MessageEvent<News>) => void this.reload(data));
    // A tab that was frozen in the background has heard nothing.
    addEventListener("focus", () => void this.reload({}));
    await this.reload({});
    await collectLeftBehind(async (unsaved) => {
      await this.inTurn(() => this.change((files) => merge(files, unsaved)));
      return !this.isVolatile;
    });
  }

  get all(): File[] {
    return [...this.files.values()].sort((one, other) => one.name.localeCompare(other.name));
  }

  get(name: string | undefined): File | undefined {
    return this.files.get(name ?? "");
  }

  /** If another tab has changed the file meanwhile, the draft goes on under a new name. */
  save(draft: Draft): Promise<void> {
    return this.inTurn(async () => {
      if (draft.isStored) return;
      const { base, file, edits } = draft;
      if (!this.isVolatile && (await replace(base, file).catch(() => false))) {
        this.files.set(file.name, file);
        this.tabs.postMessage({});
        draft.base = file;
      } else draft.base = await this.change((files) => merge(files, { base, file }));
      draft.storedEdits = edits;
      draft.forgetLeftBehind();
    });
  }

  /** Adds a file, under a numbered name if its own is taken. */
  create(file: File): Promise<File> {
    return this.inTurn(() =>
      this.change((files) => put(files, { ...file, name: freeName(file.name, (name) => !files.has(name)) })),
    );
  }

  /**
   * Adds files that may use each other, and gives the first. A name that is taken gets a number. A part must
   * keep its name, so for its sake all go into a new folder.
   */
  adopt(given: [File, ...File[]]): Promise<File> {
    const cleaned = given.map((file) => ({ ...file, text: file.text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n") }));
    const place = (files: Files): File => {
      const isSpare = (file: File): boolean => isSame(files.get(file.name) ?? file, file);
      const mayBePart = ({ name }: File): boolean =>
        cleaned.some((other) => other.name !== name && other.text.includes(baseName(name)));
      let placed = cleaned;
      if (cleaned.some((file) => !isSpare(file) && mayBePart(file))) {
        for (let copy = 2; !placed.every(isSpare); copy++) {
          placed = cleaned.map((file) => ({ ...file, name: `copy ${copy}/${file.name}` }));
        }
      }
      const isFreeFor = (file: File) => (name: string) =>
        isSpare({ ...file, name }) && (name === file.name || placed.every((other) => other.name !== name));
      return placed.map((file) => put(files, { ...file, name: freeName(file.name, isFreeFor(file)) }))[0] ?? given[0];
    };
    return this.inTurn(() => this.change(place));
  }

  /** Gives some grids new texts, unless they are no longer as in `seen`. One file may be renamed with that. */
  rewrite(seen: Grids, texts: Grids, news: News = {}): Promise<void> {
    const act = (files: Files): void => {
      for (const [name, text] of Object.entries(texts)) {
        if (files.get(name)?.text !== seen[name]) throw new Error(`${name} has changed meanwhile; try again`);
        put(files, { name, text });
      }
      if (!news.renamed) return;
      const { from, to } = news.renamed;
      const file = files.get(from);
      if (!file) throw new Error(`${from} is no longer there`);
      if (files.has(to)) throw new Error(`there is a file ${to} already`);
      files.delete(from);
      put(files, { ...file, name: to });
    };
    return this.inTurn(() => this.change(act, news));
  }

  remove(seen: File): Promise<void> {
    const act = (files: Files): void => {
      if (!isSame(files.get(seen.name) ?? seen, seen)) throw new Error(`another tab has just changed ${seen.name}`);
      files.delete(seen.name);
    };
    return this.inTurn(() => this.change(act));
  }

  /** News of many keys in a row needs only one look at the store. */
  private async reload(news: News): Promise<void> {
    if (this.isReloadDue && !news.renamed) return;
    this.isReloadDue = true;
    await this.inTurn(async () => {
      this.isReloadDue = false;
      await this.apply(() => {});
    }, news);
  }

  /** One piece of work at a time, so that each starts from what the one before has left. */
  private inTurn<Result>(work: () => Promise<Result>, news: News = {}): Promise<Result> {
    const done = this.turns.then(work);
    this.turns = done.then(() => this.onChange(news)).catch(() => {});
    return done;
  }

  private async change<Result>(act: (files: Files) => Result, news: News = {}): Promise<Result> {
    const result = await this.apply(act);
    this.tabs.postMessage(news);
    if (news.renamed) this.onChange(news);
    return result;
  }

  private async apply<Result>(act: (files: Files) => Result): Promise<Result> {
    const inMemory = (files: Files): [Result, Files] => [act(files), files];
    let outcome: [Result, Files] | undefined;
    try {
      if (!this.isVolatile) outcome = await changeAll(inMemory);
    } catch (error) {
      // Only the refusals of `act` are plain errors.
      if (error instanceof Error && error.name === "Error") throw error;
      this.isVolatile = true;
      tell("This browser does not keep your files. Use File, Save all files before you leave.");
    }
    outcome ??= inMemory(new Map(this.files));
    this.files = outcome[1];
    return outcome[0];
  }
}

function put(files: Files, file: File): File {
  files.set(file.name, file);
  return file;
}

/** Stores a text in place of the one that it was typed over. If the store has a third, both are kept. */
function merge(files: Files, { base, file }: Unsaved): File {
  const stored = files.get(file.name) ?? base;
  if (isSame(stored, base) || isSame(stored, file)) return put(files, file);
  const name = freeName(file.name, (other) => !files.has(other));
  tell(`Another tab has changed ${file.name} too. Both texts are kept, and this tab's is now ${name}.`);
  return put(files, { ...file, name });
}
