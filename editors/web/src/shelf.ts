// The visitor's files, which the browser keeps. Nothing that is added takes the place of another text.

import { createStore, del, entries, set } from "idb-keyval";
import { tell } from "./notice";
import type { File } from "./protocol";

const LAST_OPEN = "/open";
const store = createStore("topple", "files");

export class Shelf {
  private readonly files = new Map<string, File>();
  lastOpen: string | undefined;

  async load(): Promise<void> {
    for (const [key, value] of await entries<string, File>(store).catch(() => [])) {
      if (key === LAST_OPEN) this.lastOpen = value.name;
      else this.files.set(key, value);
    }
  }

  get all(): File[] {
    return [...this.files.values()].sort((one, other) => one.name.localeCompare(other.name));
  }

  get(name: string | undefined): File | undefined {
    return this.files.get(name ?? "");
  }

  save(file: File): void {
    this.files.set(file.name, file);
    keep(set(file.name, file, store));
  }

  remove(name: string): void {
    this.files.delete(name);
    keep(del(name, store));
  }

  noteOpen(name: string): void {
    keep(set(LAST_OPEN, { name, text: "" }, store));
  }

  /** Adds files that may use each other, and gives the first. If a name is taken, all go into a new folder. */
  adopt(files: [File, ...File[]]): File {
    const isSpare = (file: File): boolean => {
      const other = this.files.get(file.name);
      return !other || (other.text === file.text && other.disks === file.disks);
    };
    const cleaned = files.map((file) => ({ ...file, text: file.text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n") }));
    let placed = cleaned;
    for (let copy = 2; !placed.every(isSpare); copy++)
      placed = cleaned.map((file) => ({ ...file, name: `copy ${copy}/${file.name}` }));
    for (const file of placed) this.save(file);
    return placed[0] ?? files[0];
  }

  /** The name itself, or else the first with a number that no file has. */
  freeName(name: string): string {
    let free = name;
    for (let number = 2; this.files.has(free); number++) free = name.replace(/(\.[^./]*)?$/, `-${number}$1`);
    return free;
  }
}

function keep(writing: Promise<void>): void {
  writing.catch(() => tell("This browser does not keep your files. Save them before you leave."));
}
