//! Other ways to write down a circuit. They are told by their content, so that none is taken for a grid.

use crate::text::Pattern;

/// Only so many bytes at the start of a text are looked at.
const HEAD: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Foreign {
    Blif,
    Verilog,
    Pla,
    Aiger,
    Bench,
}

impl Foreign {
    pub fn of(text: &str) -> Option<Self> {
        static SIGNS: [(Foreign, Pattern); 5] = [
            (
                Foreign::Blif,
                Pattern::new(r"(?m) ^ \s* \.(?: model | inputs | names ) \b"),
            ),
            (
                Foreign::Verilog,
                Pattern::new(r"(?m) ^ \s* module \s+ [\w\\$]+ \s* [(\#;]"),
            ),
            (Foreign::Pla, Pattern::new(r"(?m) ^ \s* \.i \s+ \d")),
            (Foreign::Aiger, Pattern::new(r"\A a[ai]g (?: \x20 \d+ ){5}")),
            (Foreign::Bench, Pattern::new(r"(?m) ^ \s* INPUT \( \w")),
        ];
        let head = &text[..text.floor_char_boundary(HEAD)];
        let (format, _) = SIGNS.iter().find(|(_, sign)| sign.is_in(head))?;
        Some(*format)
    }

    /// What the text is, and how to get a circuit from it.
    pub fn advice(self) -> String {
        let (name, command) = match self {
            Self::Blif => return "this is a netlist in BLIF, and no grid; `topple build` makes a circuit of it".into(),
            Self::Verilog => (
                "Verilog",
                "yosys -p 'read_verilog FILE; synth -flatten -auto-top; abc -g AND,OR,XOR; opt_clean -purge; write_blif out.blif'",
            ),
            Self::Pla => ("a PLA file", "yosys-abc -c 'read_pla FILE; strash; write_blif out.blif'"),
            Self::Aiger => ("an AIGER file", "yosys -p 'read_aiger FILE; write_blif out.blif'"),
            Self::Bench => ("a `.bench` file", "yosys-abc -c 'read_bench FILE; strash; write_blif out.blif'"),
        };
        format!(
            "this is {name}, which Topple does not read; `topple build` takes the BLIF that this makes of it: {command}"
        )
    }
}
