//! The examples at the end of each command's help.

pub const CHECK: &str = "Examples:
  topple check .
  topple check moves.txt --language hanoi --disks 3";

pub const RUN: &str = "Examples:
  topple run race.dom --tick 10
  topple run adder.dom --inputs a=9,b=5 --quiet";

pub const TABLE: &str = "Examples:
  topple table xor.dom --expect 0,1,1,0
  topple table adder.dom --format csv > adder.csv";

pub const ROUTE: &str = "Example:
  topple route grid.dom --from 1:3 --to 3:7 -o grid.dom";

pub const REPAIR: &str = "Example:
  topple repair broken.dom -o broken.dom";

pub const BUILD: &str = "Examples:
  topple build 'sum[2:0] = a[1:0] + b[1:0]' -o adder.dom
  topple build table.csv -o table.dom
  topple build --stale";

pub const SHRINK: &str = "Example:
  topple shrink adder.dom -o adder.dom";

pub const SOLVE: &str = "Examples:
  topple solve --disks 4
  topple solve --disks 3 --template 'Move disk {disk} from {from} to {to}'";

pub const GRADE: &str = "Examples:
  topple grade answers/ --disks 3
  topple grade replies.jsonl --extract --format csv";

pub const GENERATE: &str = "Example:
  topple generate --disks 3..8 --count 10 -o puzzles.jsonl";

pub const FMT: &str = "Example:
  topple fmt --check .";

pub const RENDER: &str = "Example:
  topple render race.dom --animate -o race.svg";

pub const EXPLAIN: &str = "Example:
  topple explain conflict-lock";

pub const LSP: &str = "Example:
  topple lsp";

pub const COMPLETIONS: &str = "Example:
  topple completions fish > ~/.config/fish/completions/topple.fish";
