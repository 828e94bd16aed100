//! The files that are timed.

use std::path::{Path, PathBuf};
use std::{env, fs};

pub struct Inputs {
    folder: tempfile::TempDir,
    pub circuit: PathBuf,
    /// The circuit with its power line and every input pushed.
    pub pushed: PathBuf,
    pub ten_circuits: PathBuf,
    pub small: PathBuf,
    pub script: PathBuf,
    pub tenth_of_script: PathBuf,
    pub short_script: PathBuf,
}

impl Inputs {
    pub fn write() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, text: &str| {
            fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        };
        let real = corpus("circuits/38-3-bit-multiplier.dom");
        println!(
            "The circuit is {}.\n",
            if real.is_some() {
                "the 3-bit multiplier"
            } else {
                "generated"
            }
        );
        let circuit = real.map_or_else(generated_circuit, |path| fs::read_to_string(path).unwrap());
        let pushed = circuit.replacen('/', "C", 1).replace("\n|", "\nD");
        let script = script(20);
        let tenth: String = script.split_inclusive('\n').take(104_857).collect();
        Self {
            circuit: file("circuit.dom", &circuit),
            pushed: file("pushed.dom", &pushed),
            ten_circuits: file("ten.dom", &(pushed + "\n\n").repeat(10)),
            small: file("small.dom", &format!("D{}\n", "|".repeat(38)).repeat(25)),
            script: file("script.hanoi", &script),
            tenth_of_script: file("tenth.hanoi", &format!("disks 20\n{tenth}")),
            short_script: file("short.hanoi", &self::script(7)),
            folder,
        }
    }

    pub fn scratch(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }

    /// Clean Python of the same size.
    pub fn python_like(&self, other: &Path) -> PathBuf {
        let size = other.metadata().unwrap().len() as usize;
        let mut source = String::new();
        while source.len() < size {
            source += &format!(
                "def f{}(items, limit):\n    return [x * 2 for x in items if x < limit]\n\n\n",
                source.len()
            );
        }
        self.scratch(&format!("{size}.py"), source)
    }
}

/// A file of the real inputs, if they are at hand.
pub fn corpus(path: &str) -> Option<PathBuf> {
    env::var_os("TOPPLE_CORPUS").map(|corpus| Path::new(&corpus).join(path))
}

/// As large and as dense as the real one, with six inputs: a power line that feeds diagonals and wires.
fn generated_circuit() -> String {
    let cell = |row: usize, column: usize| match () {
        _ if row == 0 => '/',
        _ if row.is_multiple_of(16) && column > row => '|',
        _ if row % 16 == 8 && row < 96 && column < 6 => '|',
        _ if column >= row && (column - row).is_multiple_of(12) && column < 1620 => '/',
        _ => ' ',
    };
    (0..961)
        .map(|row| {
            (0..1621)
                .map(|column| cell(row, column))
                .collect::<String>()
                + "\n"
        })
        .collect()
}

fn script(disks: u32) -> String {
    let line = |step: u32| {
        let peg = |index: u32| {
            if disks % 2 == 1 {
                index % 3 + 1
            } else {
                [1, 3, 2][index as usize % 3]
            }
        };
        let disk = step.trailing_zeros() + 1;
        let from = peg(step & (step - 1));
        let to = peg((step | (step - 1)) + 1);
        format!("Move disk {disk} from Peg {from} to Peg {to}\n")
    };
    (1..1 << disks).map(line).collect()
}
