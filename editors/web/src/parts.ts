// Which of the visitor's grids use which, as the core reads their `@use` lines.

import { gridsOf } from "./files";
import type { File } from "./protocol";
import type { Session } from "./session";

/** The names of the parts of a file, and of their parts. Some may be none of `files`. */
export async function partsOf(session: Session, name: string, files: File[]): Promise<string[]> {
  const uses = await session.ask("uses", { grids: gridsOf(files) });
  const found = new Set([name]);
  for (const user of found) for (const part of Object.hasOwn(uses, user) ? (uses[user] ?? []) : []) found.add(part);
  return [...found].slice(1);
}

export async function usersOf(session: Session, name: string, files: File[]): Promise<string[]> {
  const uses = await session.ask("uses", { grids: gridsOf(files) });
  return Object.keys(uses).filter((user) => user !== name && uses[user]?.includes(name));
}
