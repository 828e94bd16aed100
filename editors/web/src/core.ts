// One worker with the core in it.

import { element } from "../../player/src/page";
import type { FromWorker, Requests, Start } from "./protocol";

/** The worker was ended before it could answer. */
export class Stopped extends Error {}

const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

export async function compile(): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(element("core", HTMLScriptElement).text), (byte) => byte.charCodeAt(0));
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

export class Core {
  onProgress: (done: number, words: string) => void = () => {};
  isStopped = false;
  private readonly worker = new Worker(script);
  private readonly waiting: { resolve: (answer: unknown) => void; reject: (error: Error) => void }[] = [];

  /** `onFailure` is told of a panic or a lack of memory, after which this core is of no more use. */
  constructor(
    module: WebAssembly.Module,
    private readonly onFailure: () => void,
  ) {
    this.worker.postMessage({ module } satisfies Start);
    this.worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => this.receive(data));
    this.worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.fail();
    });
  }

  /** Fails with the core's reason if it cannot be done. */
  ask<Kind extends keyof Requests>(kind: Kind, parameters: Requests[Kind][0]): Promise<Requests[Kind][1]> {
    if (this.isStopped) return Promise.reject(new Stopped());
    this.worker.postMessage({ kind, ...parameters });
    return new Promise((resolve, reject) =>
      this.waiting.push({ resolve: (answer) => resolve(answer as Requests[Kind][1]), reject }),
    );
  }

  /** Asks a search to end with the best that it has found. */
  cancel(): void {
    this.worker.postMessage("cancel");
  }

  stop(): void {
    this.isStopped = true;
    this.worker.terminate();
    for (const { reject } of this.waiting.splice(0)) reject(new Stopped());
  }

  private receive(message: FromWorker): void {
    if ("failure" in message) this.fail();
    else if ("done" in message) this.onProgress(message.done, message.words);
    else {
      const [outcome, asker]: [{ Ok: unknown } | { Err: string }, (typeof this.waiting)[number] | undefined] = [
        JSON.parse(message.json),
        this.waiting.shift(),
      ];
      if ("Ok" in outcome) asker?.resolve(outcome.Ok);
      else asker?.reject(new Error(outcome.Err));
    }
  }

  private fail(): void {
    if (this.isStopped) return;
    this.stop();
    this.onFailure();
  }
}
