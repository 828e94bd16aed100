// The ways into and out of the page: files, pictures and links.

import { element } from "../../player/src/page";
import { asFiles, baseName } from "./files";
import { pack, unpack } from "./link";
import { partsOf } from "./parts";
import type { File as TextFile } from "./protocol";
import type { Shelf } from "./shelf";
import type { Workbench } from "./workbench";

const MOST_BYTES = 32 << 20;
/** A browser's canvas holds no more than about this on a side. */
const LONGEST_SIDE = 8000;

/** The first is opened, unless another uses parts. */
export async function openFiles(bench: Workbench, shelf: Shelf, chosen: File[]): Promise<void> {
  const files = (await Promise.all(chosen.map((file) => read(bench, file)))).flat();
  const usesParts = ({ text }: TextFile): number => Number(/^\s*@use\s/im.test(text));
  const sorted = asFiles(files.sort((one, other) => usesParts(other) - usesParts(one)));
  if (!sorted) throw new Error("two of these files have one name; open them one after the other");
  await bench.open((await shelf.adopt(sorted)).name);
}

/** What **Save all files** has written stands for the files in it. */
async function read({ session }: Workbench, file: File): Promise<TextFile[]> {
  const all = file.name.endsWith(".json") && asFiles(await new Response(file).json().catch(() => undefined));
  if (all) return all;
  if (file.size > MOST_BYTES) {
    throw new Error(`${file.name} is larger than the ${MOST_BYTES >> 20} MiB that this page takes`);
  }
  return [await session.ask("decode", { name: file.name, bytes: [...new Uint8Array(await file.arrayBuffer())] })];
}

export async function saveAll(bench: Workbench, shelf: Shelf): Promise<void> {
  await bench.store();
  download("topple-files.json", new Blob([JSON.stringify(shelf.all, null, 1)], { type: "application/json" }));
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
  await bench.store();
  const { file } = bench;
  const names = await partsOf(bench.session, file.name, shelf.all);
  const parts = names.flatMap((name) => shelf.get(name) ?? []);
  const missing = names.filter((name) => !shelf.get(name));
  const [field, state] = [element("link", HTMLInputElement), element("link-state", HTMLElement)];
  field.value = `${pageAddress()}#${await pack([file, ...parts])}`;
  state.textContent = "";
  element("sharing", HTMLDialogElement).showModal();
  field.select();
  const isCopied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  const sentences = [
    isCopied ? "The link is copied." : "Copy this link.",
    `It holds ${parts.length ? "this file and its parts" : "this file"}, and nothing was uploaded.`,
    missing.length ? `It lacks the missing ${missing.join(" and ")}, so the circuit will not work from it.` : "",
    location.protocol === "file:"
      ? "This page is on your disk, so send its file too. Others open that, and add the part of the link from the # to its address."
      : "",
  ];
  state.textContent = sentences.filter(Boolean).join(" ");
}

/** Says whether the address had files. */
export async function openLink(bench: Workbench, shelf: Shelf): Promise<boolean> {
  const fragment = location.hash.slice(1);
  if (!fragment) return false;
  try {
    await bench.open((await shelf.adopt(await unpack(fragment))).name);
    return true;
  } finally {
    // A reload must bring back the visitor's own work, and not the link's text once more.
    history.replaceState(history.state, "", pageAddress());
  }
}

function pageAddress(): string {
  return location.href.replace(/#.*/s, "");
}

async function picture({ session }: Workbench, animated: boolean): Promise<Blob> {
  return new Blob([await session.ask("picture", { animated })], { type: "image/svg+xml" });
}

function stem(name: string): string {
  return baseName(name).replace(/\.[^.]*$/, "");
}

function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
