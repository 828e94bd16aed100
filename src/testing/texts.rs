//! Texts for the tests to try.

use proptest::collection::vec;
use proptest::sample::select;
use proptest::strategy::Strategy;

/// Ragged rows of these cells.
pub fn grids(cells: &str) -> impl Strategy<Value = Vec<String>> + use<> {
    let row = vec(select(cells.chars().collect::<Vec<_>>()), 0..10);
    vec(row.prop_map(String::from_iter), 1..9)
}

/// The disk, source and destination of each move from peg 0 to peg 2.
pub fn solution(disks: usize) -> Vec<[usize; 3]> {
    fn carry(disks: usize, [from, via, to]: [usize; 3]) -> Vec<[usize; 3]> {
        match disks {
            0 => Vec::new(),
            _ => [
                carry(disks - 1, [from, to, via]),
                vec![[disks, from, to]],
                carry(disks - 1, [via, from, to]),
            ]
            .concat(),
        }
    }
    carry(disks, [0, 1, 2])
}

/// A solution in a wording of `tests/data/wordings.txt`.
pub fn worded(disks: usize, wording: &str, labels: [&str; 3]) -> String {
    let line = |(index, [disk, from, to]): (usize, [usize; 3])| {
        let numbered = wording
            .replace("{n}", &(index + 1).to_string())
            .replace("{d}", &disk.to_string());
        numbered
            .replace("{f}", labels[from])
            .replace("{t}", labels[to])
            .replace("{{", "{")
            .replace("}}", "}")
            + "\n"
    };
    solution(disks).into_iter().enumerate().map(line).collect()
}

/// Pieces of a language, right and wrong, with the characters that trip up offsets.
pub fn scraps(language: &str, most: usize) -> impl Strategy<Value = String> + use<> {
    let own = match language {
        "domino" => {
            "|¦||¦-¦/¦\\¦D¦A¦X¦c¦ ¦  ¦;¦#¦│¦@table 0,1¦@inputs 1¦@expect all¦@allow no-push¦@in a[1:0]\n¦@out y\n¦@spec y = ¦@let t = ¦@use f f.dom¦@inputs a=2¦a¦t¦ + ¦(¦)¦{a, 1}¦@¦4 2¦Title¦```¦[¦\"¦ --> ¦]¦┐"
        }
        "hanoi" => {
            "A -> C\n¦A -> B\n¦B -> C\n¦C -> B\n¦A¦3¦123¦->¦ ¦#¦, ¦[¦]¦[1,0,2]¦[\n1,\n0,\n2\n]¦disks 3\n¦to¦to B\n¦\
            budget 2\n¦pegs 4\n¦allow¦Move disk 1 from A to B\n¦disk¦from¦Total: 7\n¦...¦:¦AC¦Dia 1 de A\n¦//¦<think>¦start 2 / 1 / -\n¦rules cyclic\n¦goal¦A: [2]\n¦from,to\n¦A,B\n¦(move d1 d2 peg3)\n¦- disk: 1\n¦final answer"
        }
        _ => {
            "stack 1 2 3\n¦stack¦get ¦set 1 ¦insert top 4¦remove ¦bottom¦size¦empty¦ => ¦=¦1¦0¦11¦ ¦,¦#¦x"
        }
    };
    let shared = "\n¦\n¦\n¦\r\n¦\r¦\t¦é¦😀¦e\u{301}¦\u{a0}¦\u{2028}¦\u{85}¦\x0c¦\0¦\u{feff}";
    let pieces: Vec<&str> = own
        .split('¦')
        .chain(own.split('¦'))
        .chain(shared.split('¦'))
        .collect();
    vec(select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}
