//! A route does what the user meant.

use super::plain::{Cells, cells, gate, rows};
use crate::support::buffer::{Buffer, cell};
use crate::support::reference::{table_plainly, topple_plainly};
use crate::support::{read, topple};
use serde_json::json;

fn route(
    buffer: &mut Buffer,
    from: (i64, i64),
    to: (i64, i64),
    ticks: Option<u32>,
) -> Result<(), String> {
    let operation = json!({"kind": "route", "from": cell(from.0, from.1), "to": cell(to.0, to.1), "ticks": ticks});
    buffer.operate(operation).map(drop)
}

fn all_fall(text: &str) -> bool {
    let result = topple_plainly(&rows(&cells(text))).result;
    result.concat().chars().all(|glyph| "# ".contains(glyph))
}

#[test]
fn it_feeds_the_target_onward() {
    let routed = topple(
        "route - --language domino --from 1:3 --to 5:4",
        "D||\n\n\n\n   |||||\n",
    );
    assert!(all_fall(&routed.out), "{}", routed.out);
}

#[test]
fn what_the_target_sets_off_is_no_disturbance() {
    let whole = read("tests/data/gates/and.dom");
    for inputs in ["00", "01", "10", "11"] {
        let whole = whole.replace("\n\n", &format!("\n@inputs {inputs}\n"));
        let mut buffer = Buffer::grid(&whole.replace("\n||||\\-", "\n|  |\\-"));
        route(&mut buffer, (12, 1), (12, 4), None).unwrap();
        assert_eq!(buffer.text, whole);
    }
}

#[test]
fn a_delay_leaves_the_other_loose_ends_reachable() {
    let mut buffer = Buffer::grid(&format!(
        "\n\n\n\n{0}\n\n\n\n{0}\n",
        format!("D||{:20}|||", "")
    ));
    route(&mut buffer, (5, 3), (5, 24), Some(120)).unwrap();
    route(&mut buffer, (9, 3), (9, 24), None).unwrap();
    let toppled = topple_plainly(&rows(&cells(&buffer.text)));
    assert!(
        all_fall(&buffer.text) && toppled.ticks[&(4, 23)] == 122,
        "{}",
        buffer.text
    );
}

#[test]
fn a_long_way_and_a_long_delay_in_the_corner_are_found() {
    let mut far = Buffer::grid(&format!("D||{}{:1100}|||\n", "\n".repeat(1100), ""));
    route(&mut far, (1, 3), (1101, 1101), None).unwrap();
    let mut slow = Buffer::grid("D||\n\n\n\n          |||\n");
    route(&mut slow, (1, 3), (5, 11), Some(1500)).unwrap();
    assert!(all_fall(&far.text) && all_fall(&slow.text));
    assert_eq!(
        topple_plainly(&rows(&cells(&slow.text))).last_tick,
        Some(1504)
    );
}

/// The places of the `|` in the first and the last column of a gate.
fn ports(gate: &Cells) -> (Vec<(i64, i64)>, (i64, i64)) {
    let first = gate.keys().map(|place| place.1).min().unwrap();
    let inputs = gate.keys().copied().filter(|place| place.1 == first);
    (
        inputs.collect(),
        *gate.keys().max_by_key(|place| place.1).unwrap(),
    )
}

/// Two gates feed an OR, which does not mind when its pushes come.
#[test]
fn random_gates_are_joined_in_any_order_under_any_inputs() {
    for seed in 0..25 {
        let mut random = fastrand::Rng::with_seed(seed);
        let names = [(); 2].map(|()| random.choice(["and", "or", "xor"]).unwrap());
        let corners = [
            (random.i64(3..8), 1),
            (random.i64(22..28), 1),
            (random.i64(3..34), random.i64(24..34)),
        ];
        let mut buffer = Buffer::grid(&format!("@inputs {:04b}\n", random.u8(0..16)));
        let placed = [names[0], names[1], "or"]
            .into_iter()
            .zip(corners)
            .map(|(name, corner)| {
                buffer
                    .operate(json!({"kind": "stamp", "name": name, "at": cell(corner.0, corner.1)}))
                    .unwrap();
                ports(&gate(name, corner))
            });
        let placed: Vec<_> = placed.collect();
        let first = random.usize(..2);
        for index in [first, 1 - first] {
            let routed = route(&mut buffer, placed[index].1, placed[2].0[index], None);
            routed.unwrap_or_else(|refusal| panic!("{refusal}\n{}", buffer.text));
        }
        let gives = |name, bits: usize| match name {
            "and" => bits == 3,
            "or" => bits > 0,
            _ => bits == 1 || bits == 2,
        };
        let expected = (0..16).map(|bits| {
            if gives(names[0], bits >> 2) || gives(names[1], bits & 3) {
                "1"
            } else {
                "0"
            }
        });
        assert_eq!(
            table_plainly(&rows(&cells(&buffer.text))),
            expected.collect::<Vec<_>>().join(","),
            "{}",
            buffer.text
        );
    }
}
