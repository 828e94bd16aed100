// Short messages to the visitor, and small pieces of the page. A file's text only ever becomes a text node.

import { element } from "../../player/src/page";
import { Stopped } from "./core";

export function tell(message: string): void {
  element("notice-text", HTMLElement).textContent = message;
  element("notice", HTMLElement).hidden = !message;
}

/** Tells why something failed. That a worker was stopped has been told already, or was wanted. */
export function complain(error: unknown): void {
  if (!(error instanceof Stopped)) tell(sentence(reasonOf(error)));
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function sentence(reason: string): string {
  return reason.charAt(0).toUpperCase() + reason.slice(1) + (reason.endsWith(".") ? "" : ".");
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function button(className: string, label: (Node | string)[], act: () => unknown): HTMLButtonElement {
  const made = make("button", className, ...label);
  made.addEventListener("click", () => Promise.resolve().then(act).catch(complain));
  return made;
}

/** The core writes code between backticks. */
export function prose(text: string): (Node | string)[] {
  return text.split("`").map((piece, index) => (index % 2 ? make("code", "", piece) : piece));
}
