// The visitor's files, and their names.

import type { File, Grids } from "./protocol";

export type Files = Map<string, File>;

const LONGEST_NAME = 180;

export function isSame(one: File | undefined, other: File | undefined): boolean {
  return one?.text === other?.text && one?.disks === other?.disks && one?.to === other?.to;
}

export function isGrid(name: string): boolean {
  return /\.dom$/i.test(name);
}

/** A file in none of the three languages is an answer, from which Hanoi moves are picked out. */
export function isAnswer(name: string): boolean {
  return !/\.(dom|hanoi|cards)$/i.test(name);
}

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export function gridsOf(files: Iterable<File>): Grids {
  return Object.fromEntries([...files].filter(({ name }) => isGrid(name)).map(({ name, text }) => [name, text]));
}

/** The name itself, or else the first with a number that is free. */
export function freeName(name: string, isFree: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; !isFree(free); number++) free = name.replace(/(\.[^./]*)?$/, `-${number}$1`);
  return free;
}

/** The name that is meant by what was typed. It keeps the old extension, unless it has one of a language. */
export function nameFor(typed: string, old: string): string {
  const steps = typed.split(/[/\\]/).map((step) => step.trim());
  const name = steps.filter((step) => !["", ".", ".."].includes(step)).join("/");
  if (!/[^/.][^/]*$/.test(name.replace(/\.\w+$/, "")) || name.length > LONGEST_NAME) {
    throw new Error(`a name has from 1 to ${LONGEST_NAME} characters, and needs one before its extension`);
  }
  const extension = old.match(/\.\w+$/)?.[0] ?? "";
  return isAnswer(name) && !name.endsWith(extension) ? name + extension : name;
}

/** Checks files that come from outside, and leaves out what else they hold. */
export function asFiles(value: unknown): [File, ...File[]] | undefined {
  if (!Array.isArray(value) || !value.every(isFile)) return undefined;
  const [first, ...rest] = value.map(({ name, text, disks, to }) => ({ name, text, disks, to }));
  return first && new Set(value.map(({ name }) => name)).size === value.length ? [first, ...rest] : undefined;
}

function isFile(value: Partial<File> | null): value is File {
  const hasName = typeof value?.name === "string" && /^[^/]/.test(value.name);
  return (
    hasName &&
    typeof value.text === "string" &&
    (value.disks === undefined || (Number.isSafeInteger(value.disks) && value.disks >= 0)) &&
    (value.to === undefined || typeof value.to === "string")
  );
}
