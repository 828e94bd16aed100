// The ways into and out of the page: files, pictures and links.

import { element } from "../../player/src/page";
import { pack, unpack } from "./link";
import { tell } from "./notice";
import type { File as TextFile } from "./protocol";
import type { Shelf } from "./shelf";
import type { Workbench } from "./workbench";

const MOST_BYTES = 32 << 20;
/** A browser's canvas holds no more than about this on a side. */
const LONGEST_SIDE = 8000;

/** The first is opened, unless another uses parts. */
export async function openFiles(bench: Workbench, shelf: Shelf, chosen: File[]): Promise<void> {
  const huge = chosen.find(({ size }) => size > MOST_BYTES);
  if (huge) throw new Error(`${huge.name} is larger than the ${MOST_BYTES >> 20} MiB that this page takes`);
  const files = await Promise.all(
    chosen.map(async (file) => ({
      name: file.name,
      text: await bench.session.ask("decode", { bytes: [...new Uint8Array(await file.arrayBuffer())] }),
    })),
  );
  const usesParts = ({ text }: TextFile): number => Number(/^\s*@use\s/im.test(text));
  const [first, ...rest] = files.sort((one, other) => usesParts(other) - usesParts(one));
  if (first) bench.open(shelf.adopt([first, ...rest]));
}

export function saveText({ file }: Workbench): void {
  download(baseName(file.name), new Blob([file.text], { type: "application/octet-stream" }));
}

export async function saveSvg(bench: Workbench, animated: boolean): Promise<void> {
  download(`${stem(bench.name)}.svg`, await picture(bench, animated));
}

export async function savePng(bench: Workbench): Promise<void> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(await picture(bench, false)) });
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  download(`${stem(bench.name)}.png`, await canvas.convertToBlob());
}

export async function share(bench: Workbench, shelf: Shelf): Promise<void> {
  bench.store();
  // The core notes every part that it has read, so it starts afresh to forget those no longer used.
  bench.session.reopen();
  const parts = (await bench.session.ask("parts", {}))
    .filter((name) => name !== bench.name)
    .flatMap((name) => shelf.get(name) ?? []);
  history.replaceState(null, "", `#${await pack([bench.file, ...parts])}`);
  const [field, state] = [element("link", HTMLInputElement), element("link-state", HTMLElement)];
  field.value = location.href;
  element("sharing", HTMLDialogElement).showModal();
  field.select();
  const isCopied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  const contents = parts.length ? "this file and its parts" : "this file";
  const warning =
    location.protocol === "file:"
      ? " This page is on your disk, so send its file too. Others open that, and add the part of the link from the # to its address."
      : "";
  state.textContent = `${isCopied ? "The link is copied." : "Copy this link."} It holds ${contents}, and nothing was uploaded.${warning}`;
}

/** Says whether the address had files. */
export async function openLink(bench: Workbench, shelf: Shelf): Promise<boolean> {
  const fragment = location.hash.slice(1);
  if (!fragment) return false;
  const files = await unpack(fragment).finally(forgetLink);
  bench.store();
  bench.open(shelf.adopt(files));
  tell("");
  return true;
}

/** A reload must bring back the visitor's own work, and not the link's text once more. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.href.split("#")[0]);
}

async function picture({ session }: Workbench, animated: boolean): Promise<Blob> {
  return new Blob([await session.ask("picture", { animated })], { type: "image/svg+xml" });
}

function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

function stem(name: string): string {
  return baseName(name).replace(/\.[^.]*$/, "");
}

function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
