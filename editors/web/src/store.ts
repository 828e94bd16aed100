// The browser's store of files, which all tabs share. Each change reads and writes in one transaction.

import { createStore, get, promisifyRequest, set } from "idb-keyval";
import { type Files, isSame } from "./files";
import type { File } from "./protocol";

/** No file has this name, since none starts with a slash. */
const LAST_OPEN = "/open";
const store = createStore("topple", "files");

/** Lets `act` change the stored files. Nothing is written if it throws. */
export function changeAll<Result>(act: (files: Files) => Result): Promise<Result> {
  return store("readwrite", async (table) => {
    const stored: File[] = await promisifyRequest(table.getAll(IDBKeyRange.upperBound(LAST_OPEN, true)));
    stored.push(...(await promisifyRequest(table.getAll(IDBKeyRange.lowerBound(LAST_OPEN, true)))));
    const before = new Map(stored.map((file) => [file.name, file]));
    const files = new Map(before);
    const result = act(files);
    for (const name of before.keys()) if (!files.has(name)) table.delete(name);
    for (const [name, file] of files) if (file !== before.get(name)) table.put(file, name);
    await promisifyRequest(table.transaction);
    return result;
  });
}

/** Writes a file if the store still has it as `base`, and says whether it has. This reads no other file. */
export function replace(base: File, file: File): Promise<boolean> {
  return store("readwrite", async (table) => {
    if (!isSame(await promisifyRequest(table.get(file.name)), base)) return false;
    table.put(file, file.name);
    await promisifyRequest(table.transaction);
    return true;
  });
}

/** The file that this tab had open before a reload, or else the one that any tab opened last. */
export async function lastOpen(): Promise<string | undefined> {
  return history.state?.open ?? (await get<File>(LAST_OPEN, store).catch(() => undefined))?.name;
}

export function noteOpen(name: string): void {
  history.replaceState({ open: name }, "");
  set(LAST_OPEN, { name, text: "" }, store).catch(() => {});
}
