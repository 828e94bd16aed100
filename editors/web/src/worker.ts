// Runs the core off the page's thread. The first message is the compiled module, and each later one a request.

import type { FromWorker } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  answer(): number;
}

let core: Exports | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

function read({ memory }: Exports, address: number, length: number): string {
  return new TextDecoder().decode(new Uint8Array(memory.buffer, address >>> 0, length));
}

function start(module: WebAssembly.Module): Exports {
  const progress = (done: number, address: number, length: number): void =>
    core && send({ done, words: read(core, address, length) });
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
    if (data instanceof WebAssembly.Module) core = start(data);
    else if (core) send({ json: answer(core, data) });
  } catch (error) {
    send({ failure: String(error) });
  }
});
