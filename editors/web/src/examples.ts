// The examples, as the menu lists them.

import { partsOf } from "./parts";
import type { Shelf } from "./shelf";
import type { Workbench } from "./workbench";

export const FIRST_EXAMPLE = "gates/half-adder.dom";

/** For each group, the title of each of its files in `examples/`. */
export const TITLES: Record<string, Record<string, string>> = {
  Dominoes: {
    "spiral.dom": "A spiral",
    "race.dom": "A race that ends in a tie",
  },
  "Logic gates": {
    "gates/or.dom": "OR",
    "gates/xor.dom": "XOR",
    "gates/and.dom": "AND",
    "gates/not.dom": "NOT",
  },
  Circuits: {
    [FIRST_EXAMPLE]: "A half adder",
    "circuits/full-adder.dom": "A full adder",
    "circuits/ripple-adder.dom": "An adder made of parts",
    "circuits/calculator.dom": "A 4-bit calculator",
    "circuits/adder.dom": "A 4-bit adder from a formula",
  },
  "Tower of Hanoi": {
    "three-disks.hanoi": "Three disks",
    "pasted.hanoi": "What a program printed",
    "scrambled.hanoi": "From any position",
    "adjacent.hanoi": "Only to the peg beside",
    "cyclic.hanoi": "Only round in a circle",
    "positions.hanoi": "Positions without moves",
    "plan.hanoi": "A planner's output",
  },
  Cards: {
    "trick.cards": "The rising card",
  },
};

/** An example comes with the other examples that it uses. */
export async function openExample(bench: Workbench, shelf: Shelf, name: string): Promise<void> {
  const example = EXAMPLES.find((other) => other.name === name);
  if (!example) throw new Error(`there is no example ${name}`);
  const parts = await partsOf(bench.session, name, EXAMPLES);
  await bench.store();
  const file = await shelf.adopt([example, ...EXAMPLES.filter((other) => parts.includes(other.name))]);
  await bench.open(file.name);
}
