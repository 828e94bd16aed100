// The dialog that builds a circuit from formulas. It stays open until they can be read.

import { element } from "../../player/src/page";
import type { Actions } from "./actions";
import type { FileList } from "./file-list";
import { complain, prose, sentence } from "./notice";
import type { File, Range } from "./protocol";
import type { Session } from "./session";

const START: Range = [
  [0, 0],
  [0, 0],
];

export function setUpFormulaDialog(session: Session, files: FileList, actions: Actions): void {
  const dialog = element("building", HTMLDialogElement);
  const formula = element("formula", HTMLTextAreaElement);
  const showFault = (fault: string): void => element("formula-fault", HTMLElement).replaceChildren(...prose(fault));
  const build = async (): Promise<void> => {
    const lines = formula.value.split("\n").filter((line) => line.trim());
    const file = { name: "circuit.dom", text: lines.map((line) => `${asSetting(line.trim())}\n`).join("") };
    const fault = await faultOf(session, file);
    if (fault) return showFault(sentence(fault));
    dialog.close();
    await files.create(file);
    await actions.build();
  };

  element("build", HTMLButtonElement).addEventListener("click", () => dialog.showModal());
  element("build-it", HTMLButtonElement).addEventListener("click", (event) => {
    event.preventDefault();
    if (formula.reportValidity()) build().catch(complain);
  });
  formula.addEventListener("input", () => showFault(""));
  for (const sample of document.querySelectorAll<HTMLButtonElement>("#samples button")) {
    sample.addEventListener("click", () => {
      formula.value = sample.value;
      showFault("");
    });
  }
}

/** A formula with no name is the output `y`. */
function asSetting(line: string): string {
  if (/^[@;]/.test(line)) return line;
  return /^[^=<>!]+=(?!=)/.test(line) ? `@spec ${line}` : `@spec y = ${line}`;
}

/** Why a file cannot be built, if it cannot. */
async function faultOf(session: Session, file: File): Promise<string | undefined> {
  const core = session.fork(file);
  try {
    const build = (await core.ask("actions", { range: START })).find(({ title }) => title.startsWith("Build"));
    if (build && !build.refusal) return undefined;
    // An error at the start of a line is only that there are no dominoes yet.
    const { diagnostics } = await core.ask("report", { visible: START });
    const inFormula = diagnostics.find(({ severity, range: [[, column]] }) => severity === "error" && column > 0);
    return inFormula?.message ?? build?.refusal ?? diagnostics.at(-1)?.message ?? "write a formula, such as y = a ^ b";
  } finally {
    core.stop();
  }
}
