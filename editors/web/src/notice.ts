// Short messages to the visitor, and small pieces of the page. A file's text only ever becomes a text node.

import { element } from "../../player/src/page";
import { Stopped } from "./core";

/** A button beside a message. */
export type Offer = [label: string, act: () => unknown];

/** The message is about a step that failed, and so is out of date once another succeeds. */
let isComplaint = false;

export function tell(message: string, ...offers: Offer[]): void {
  const choice = ([label, act]: Offer): HTMLElement =>
    button("", [label], () => {
      tell("");
      return act();
    });
  element("notice-text", HTMLElement).replaceChildren(...prose(message));
  element("offers", HTMLElement).replaceChildren(...offers.map(choice));
  element("notice", HTMLElement).hidden = !message;
  isComplaint = false;
}

/** Tells why something failed. That a worker was stopped has been told already, or was wanted. */
export function complain(error: unknown): void {
  if (error instanceof Stopped) return;
  tell(sentence(reasonOf(error)));
  isComplaint = true;
}

/** Takes a message away, if it is still the one that is shown. */
export function withdraw(start: string): void {
  if (element("notice-text", HTMLElement).textContent.startsWith(start)) tell("");
}

export function forgetComplaint(): void {
  if (isComplaint) tell("");
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function sentence(reason: string): string {
  return reason.replace(/^\p{L}+[ ,]/u, (word) => word.charAt(0).toUpperCase() + word.slice(1)).replace(/\.?$/, ".");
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
