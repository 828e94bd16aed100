//! Truth tables with headings, as they go out and come in.

use crate::support::Ran;
use crate::support::folder::Folder;

fn built(name: &str, text: &str) -> (Folder, Ran) {
    let folder = Folder::with(&[(name, text)]);
    let ran = folder.run(&format!("build {name} -o new.dom --effort 10"));
    (folder, ran)
}

#[test]
fn a_table_comes_back_from_each_format_with_its_names() {
    for source in [
        "@spec sum[2:0] = a[1:0] + b\n@spec out = !b\n",
        "@table 00,01,01,10\n",
        "@spec out[3:0] = 10 + a\n",
        "@spec y[3:0] = a[1:0] + 1\n",
    ] {
        let folder = Folder::with(&[("old.dom", source)]);
        folder.build("old.dom");
        for format in ["full", "csv", "json"] {
            let table = folder.run(&format!("table old.dom --format {format}")).out;
            let (again, ran) = built("table.txt", &table);
            assert_eq!(ran.code, 0, "{table}{ran:?}");
            let back = again.run(&format!("table new.dom --format {format}")).out;
            let sorted = |table: &str| {
                let mut lines = Vec::from_iter(
                    table
                        .lines()
                        .map(|line| line.trim_end_matches(',').to_string()),
                );
                lines.sort();
                lines
            };
            assert_eq!(sorted(&back), sorted(&table));
        }
    }
}

#[test]
fn the_tables_of_other_programs_are_read() {
    let named = "@in s a[1:0]\n@out y[1:0]\n@table 00,01,10,11,0x,0x,0x,0x\n";
    let bits = "@in a b\n@out y\n@table 0,1,1,x\n";
    for (text, expected) in [
        ("a,b,,y\n0,0,,0\n0,1,,1\n1,0,,1\n1,1,,X\n", bits),
        (
            "a,,y[4:0]\n0,,0x10\n1,,0x01\n",
            "@in a\n@out y[4:0]\n@table 10000,00001\n",
        ),
        (
            "in,en,,y\n0,x,,0\n1,x,,1\n",
            "@in in en\n@out y\n@table 0,0,1,1\n",
        ),
        (
            "\u{feff}sep=;\r\na;b;y;;\r\n1;1;-;;\r\n0;0;FALSE;;\r\n0;1;1;;\r\n1;0;1;;\r\n;;;;\r\n",
            bits,
        ),
        (
            "| a | b | y |\n|---|---|---|\n| 0 | 0 | 0 |\n| 0 | 1 | 1 |\n| 1 | 0 | 1 |\n| 1 | 1 | x |\n",
            bits,
        ),
        (
            "# Truth table\n\ns a[1..0] | y[1..0]\n~~~~~~~~~~\n0 00 | 00\n0 01 | 01\n0 10 | 10\n0 11 | 11\n1 -- | 0-\n",
            named,
        ),
        (
            "\"s\",\"a[1..0]\",,\"|\",\"y[1..0]\",\n0,0,0,\"|\",0,0\n0,0,1,\"|\",0,1\n0,1,0,\"|\",1,0\n0,1,1,\"|\",1,1\n1,-,-,\"|\",0,-\n",
            named,
        ),
    ] {
        let (folder, ran) = built("table.txt", text);
        assert_eq!(ran.code, 0, "{text}{ran:?}");
        assert!(
            folder.read("new.dom").starts_with(expected),
            "{text}{}",
            folder.read("new.dom")
        );
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (rows, place, cause) in [
        ("a,,y\n0,,0\n1,,maybe\n", "3:4", "found `maybe`"),
        ("a,,d[1:0]\n0,,1\n1,,-1\n", "3:4", "found `-1`"),
        ("a,,y\n0,,0\n1,,\n", "3:4", "an empty cell"),
        ("a,,y\n0,,0\n1\n", "3:1", "has 1 cell"),
        ("a,,y\n0,,0\n1,,1\n0,,1\n", "4:1", "other outputs for a=0"),
        ("a,,y[1:0]\n0,,0\n1,,4\n", "3:4", "does not fit"),
        ("a,b,,y\n0,0,,0\n1,x,,1\n", "1:1", "no row for a=0 b=1"),
        ("a,,y\n0,,1\n1,,10\n", "1:4", "binary or decimal"),
    ] {
        let (_, ran) = built("t.csv", rows);
        assert!(
            ran.code == 2 && ran.err.contains(&format!("t.csv:{place}")) && ran.err.contains(cause),
            "{rows}{}",
            ran.err
        );
    }
}

#[test]
fn a_circuit_in_another_format_gets_the_line_that_converts_it() {
    for (name, text, reader) in [
        (
            "x.v",
            "module x(input a, output y);\nendmodule\n",
            "read_verilog",
        ),
        ("x.pla", ".i 1\n.o 1\n1 1\n", "read_pla"),
        ("x.aag", "aag 1 1 0 1 0\n2\n2\n", "read_aiger"),
        ("x.bench", "INPUT(a)\nOUTPUT(y)\ny = NOT(a)\n", "read_bench"),
    ] {
        let folder = Folder::with(&[(name, text), ("top.dom", &format!("@use x {name}\n"))]);
        for command in ["build", "check"] {
            let ran = folder.run(&format!("{command} {name}"));
            assert!(ran.code == 2 && ran.err.contains(reader), "{ran:?}");
        }
        assert!(folder.faults("top.dom").concat().contains("another format"));
    }
}
