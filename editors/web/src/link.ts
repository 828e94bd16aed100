// A link holds its files after the `#`: as JSON, deflated, in base64 for URLs.

import { asFiles } from "./files";
import type { File } from "./protocol";

/** Firefox refuses an address that is much longer. */
const LONGEST_LINK = 960_000;
const MOST_BYTES = 32 << 20;
const MOST_FILES = 300;
const DAMAGED = "this link is damaged, or was cut short. Ask for it again. Your own files are as they were";
const HUGE = `this link holds more than ${MOST_BYTES >> 20} MiB, so it was not opened`;

export async function pack(files: File[]): Promise<string> {
  const json = new Blob([JSON.stringify(files)]);
  const bytes = new Uint8Array(
    await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer(),
  );
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > LONGEST_LINK || json.size > MOST_BYTES)
    throw new Error("this is too large for a link. Save the file, and send that");
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(fragment: string): Promise<[File, ...File[]]> {
  // A link in a sentence often takes the punctuation after it along.
  const packed = fragment.replace(/(?:[^\w%-]|%[0-9A-F]{2}){1,20}$/i, "");
  const parsed: unknown = await inflate(packed)
    .then(JSON.parse)
    .catch((error) => {
      throw new Error(error instanceof RangeError ? HUGE : DAMAGED);
    });
  const files = asFiles(parsed);
  if (!files || files.length > MOST_FILES) throw new Error(DAMAGED);
  return files;
}

async function inflate(fragment: string): Promise<string> {
  const bytes = Uint8Array.from(atob(fragment.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0, read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_BYTES) throw new RangeError(HUGE);
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}
