// Keeps the core in step with the open file. Slow work gets a worker of its own, so that no key waits for it.

import { Core } from "./core";
import { complain } from "./notice";
import type { Change, File, Requests } from "./protocol";

const FAILURE =
  "Topple ran out of memory, or met a bug. Your text is kept, and Topple starts again with your next step.";

export class Session {
  private quick: Core | undefined;
  /** The worker that does the slow checks of the present text. Once it has, it knows the most. */
  private thorough: { core: Core; isDone: boolean } | undefined;
  private unsent: Change[] = [];

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly files: () => Requests["open"][0],
  ) {}

  /** Another file is open, or the files beside it have changed. */
  reopen(): void {
    this.forgetChecks();
    this.unsent = [];
    this.quick?.ask("open", this.files()).catch(complain);
  }

  /** The changes are sent with the next question, so that keys which come faster than answers are analysed together. */
  change(changes: Change[]): void {
    this.forgetChecks();
    this.unsent = this.unsent.concat(changes);
  }

  ask<Kind extends keyof Requests>(kind: Kind, parameters: Requests[Kind][0]): Promise<Requests[Kind][1]> {
    if (this.thorough?.isDone && !this.thorough.core.isStopped) return this.thorough.core.ask(kind, parameters);
    if (!this.quick || this.quick.isStopped) [this.quick, this.unsent] = [this.fork(), []];
    if (this.unsent.length) this.quick.ask("change", { changes: this.unsent.splice(0) }).catch(complain);
    return this.quick.ask(kind, parameters);
  }

  /** Starts the slow checks, unless they have been started. Says whether this call has finished them. */
  async finish(): Promise<boolean> {
    if (this.thorough) return false;
    const thorough = { core: this.fork(), isDone: false };
    this.thorough = thorough;
    await thorough.core.ask("finish", {});
    thorough.isDone = true;
    return true;
  }

  /** A new worker with the present text, or with another file. */
  fork(other?: File): Core {
    const core = new Core(this.module, () => complain(FAILURE));
    const { file, others } = this.files();
    core.ask("open", { file: other ?? file, others }).catch(complain);
    return core;
  }

  private forgetChecks(): void {
    this.thorough?.core.stop();
    this.thorough = undefined;
  }
}
