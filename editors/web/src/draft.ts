// A file that is being edited, and what the store last held of it.

import type { File } from "./protocol";

/** The text that a tab had not stored when it was closed, and the one that it was typed over. */
export interface Unsaved {
  base: File;
  file: File;
}

const UNSAVED = "topple/unsaved/";

export class Draft {
  /** How many edits there have been, and how many of them are stored. */
  edits = 0;
  storedEdits = 0;
  private readonly key = UNSAVED + Math.random();

  /** `content` gives the present text, which is only put together when it is needed. */
  constructor(
    public base: File,
    public content: () => Omit<File, "name">,
  ) {}

  get file(): File {
    return { ...this.content(), name: this.base.name };
  }

  get isStored(): boolean {
    return this.edits === this.storedEdits;
  }

  /** A closing tab cannot wait for a transaction, so it leaves its text for the next visit. Says if it could. */
  leaveBehind(): boolean {
    try {
      localStorage.setItem(this.key, JSON.stringify({ base: this.base, file: this.file } satisfies Unsaved));
      return true;
    } catch {
      return false;
    }
  }

  forgetLeftBehind(): void {
    if (this.isStored) withLocalStorage((storage) => storage.removeItem(this.key));
  }
}

/** Hands over each text that a closed tab has left, and forgets it once `keep` says that it is stored. */
export async function collectLeftBehind(keep: (unsaved: Unsaved) => Promise<boolean>): Promise<void> {
  const entries = withLocalStorage((storage) => Object.entries<string>(storage)) ?? [];
  for (const [key, json] of entries.filter(([key]) => key.startsWith(UNSAVED))) {
    if (await keep(JSON.parse(json))) localStorage.removeItem(key);
  }
}

/** A browser that is set to keep nothing throws at the mere mention of its storage. */
function withLocalStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
