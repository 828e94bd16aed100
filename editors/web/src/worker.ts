// Runs the core off the page's thread. The first message starts it, and each later one a request.

import type { FromWorker, Start } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  answer(): number;
}

const REPORT_PAUSE_MS = 100;

let core: Exports | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

function read({ memory }: Exports, address: number, length: number): string {
  return new TextDecoder().decode(new Uint8Array(memory.buffer, address >>> 0, length));
}

/** A busy worker gets no messages, and a page on a disk cannot share memory with it. But it can try an address. */
function isRevoked(permit: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", permit, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

function start({ module, permit }: Start): Exports {
  let lastReport = 0;
  const progress = (done: number, address: number, length: number): boolean => {
    if (!core || performance.now() - lastReport < REPORT_PAUSE_MS) return false;
    lastReport = performance.now();
    send({ done, words: read(core, address, length) });
    return isRevoked(permit);
  };
  return new WebAssembly.Instance(module, { page: { progress } }).exports as unknown as Exports;
}

function answer(exports: Exports, request: object): string {
  // Half of a surrogate pair would be no valid JSON for the core.
  const json = JSON.stringify(request, (_, value) =>
    typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value,
  );
  const bytes = new TextEncoder().encode(json);
  // Making room may grow the memory, so its buffer is looked at afterwards.
  const address = exports.buffer(bytes.length);
  new Uint8Array(exports.memory.buffer, address >>> 0, bytes.length).set(bytes);
  const length = exports.answer();
  return read(exports, exports.buffer(length), length);
}

addEventListener("message", ({ data }: MessageEvent<object>) => {
  try {
    if (core) send({ json: answer(core, data) });
    else core = start(data as Start);
  } catch (error) {
    send({ failure: String(error) });
  }
});
