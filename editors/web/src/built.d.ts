// What scripts/build.mjs writes into the script.

/** The source of the worker's script. */
declare const WORKER: string;
declare const EXAMPLES: { name: string; text: string }[];
