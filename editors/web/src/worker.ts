// Runs the core off the page's thread. The first message starts it, and each later one a request.

import type { FromWorker, Start } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  answer(): number | Promise<number>;
}

/** JavaScript Promise Integration, which TypeScript does not declare yet. */
const { Suspending, promising } = WebAssembly as {
  Suspending?: new (imported: object) => WebAssembly.ImportValue;
  promising?: (exported: Exports["answer"]) => Exports["answer"];
};

const REPORT_PAUSE_MS = 100;

let core: Exports | undefined;
let isCancelled = false;
/** A request waits for those before it, since the core must not be entered while it pauses. */
let turns = Promise.resolve();

function send(message: FromWorker): void {
  postMessage(message);
}

function read({ memory }: Exports, address: number, length: number): string {
  return new TextDecoder().decode(new Uint8Array(memory.buffer, address >>> 0, length));
}

/** A busy worker gets no messages, so a search pauses after each report to let one in. Some browsers cannot do that. */
function start({ module }: Start): Exports {
  let lastReport = 0;
  const report = (done: number, address: number, length: number): boolean => {
    if (!core || performance.now() - lastReport < REPORT_PAUSE_MS) return false;
    lastReport = performance.now();
    send({ done, words: read(core, address, length) });
    return true;
  };
  const pausing = async (...news: Parameters<typeof report>): Promise<boolean> => {
    if (report(...news)) await new Promise((resolve) => setTimeout(resolve));
    return isCancelled;
  };
  const progress = Suspending ? new Suspending(pausing) : (...news: Parameters<typeof report>) => void report(...news);
  const exports = new WebAssembly.Instance(module, { page: { progress } }).exports as unknown as Exports;
  return { ...exports, answer: promising?.(exports.answer) ?? exports.answer };
}

async function answer(exports: Exports, request: object): Promise<string> {
  // Half of a surrogate pair would be no valid JSON for the core.
  const json = JSON.stringify(request, (_, value) =>
    typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value,
  );
  const bytes = new TextEncoder().encode(json);
  // Making room may grow the memory, so its buffer is looked at afterwards.
  const address = exports.buffer(bytes.length);
  new Uint8Array(exports.memory.buffer, address >>> 0, bytes.length).set(bytes);
  const length = await exports.answer();
  return read(exports, exports.buffer(length), length);
}

async function take(message: object): Promise<void> {
  try {
    if (core) send({ json: await answer(core, message) });
    else core = start(message as Start);
  } catch (error) {
    send({ failure: String(error) });
  }
}

addEventListener("message", ({ data }: MessageEvent<object | "cancel">) => {
  if (data === "cancel") isCancelled = true;
  else turns = turns.then(() => take(data));
});
