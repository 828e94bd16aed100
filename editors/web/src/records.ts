// The fewest moves in which the visitor has won each size. Each has a key of its own, so tabs never overwrite each other.

const PREFIX = "topple.best.";
const MOST_DISKS = 64;

/** The results of this tab, which are all there are in a browser that keeps nothing. */
const known = new Map<number, number>();

/** By the number of disks, the smallest first. */
export function bestResults(): Map<number, number> {
  const sizes = Array.from({ length: MOST_DISKS }, (_, index) => index + 1);
  const results = sizes.map((disks): [number, number] => [disks, best(disks)]);
  return new Map(results.filter(([, moves]) => moves < Infinity));
}

export function noteResult(disks: number, moves: number): void {
  if (moves >= best(disks)) return;
  known.set(disks, moves);
  withStorage((storage) => storage.setItem(PREFIX + disks, String(moves)));
}

function best(disks: number): number {
  const stored = Number(withStorage((storage) => storage.getItem(PREFIX + disks)));
  return Math.min(stored > 0 ? stored : Infinity, known.get(disks) ?? Infinity);
}

/** A browser may refuse all storage. The shelf has told the visitor so. */
function withStorage<Result>(act: (storage: Storage) => Result): Result | undefined {
  try {
    return act(localStorage);
  } catch {
    return undefined;
  }
}
