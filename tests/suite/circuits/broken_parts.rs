//! A fault in a part is seen from every file above it.

use crate::support::circuits::{bits_of, outputs_of};
use crate::support::folder::Folder;
use crate::support::for_all;
use fastrand::Rng;

const FILES: [(&str, &str); 4] = [
    ("lib/xor.dom", "@spec y = a ^ b\n"),
    ("lib/and.dom", "@spec y = a & b\n"),
    (
        "half.dom",
        "@use xor lib/xor.dom\n@use and lib/and.dom\n@spec carry = and(a, b)\n@spec sum = xor(a, b)\n",
    ),
    (
        "top.dom",
        "@use half half.dom\n@let x = half(a, b)\n@let y = half(x[0], c)\n@spec s[1:0] = {x[1] | y[1], y[0]}\n@assert s == a + b + c\n",
    ),
];

fn project() -> Folder {
    let folder = Folder::with(&FILES);
    for (name, _) in FILES {
        folder.build(name);
    }
    assert!(folder.is_proved("top.dom"));
    folder
}

fn top_adds(folder: &Folder) -> bool {
    let top = folder.read("top.dom");
    (0..8u128).all(|row| {
        let inputs = [("a", row & 1), ("b", row >> 1 & 1), ("c", row >> 2)]
            .map(|(name, bit)| (name.to_string(), bit == 1));
        outputs_of(&top, &inputs.into_iter().collect())
            == bits_of("s", row.count_ones().into(), 2).collect()
    })
}

/// Changes one cell between the ports, or one operator or name of a formula.
fn damaged(text: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let width = lines
        .iter()
        .filter(|line| !line.starts_with('@'))
        .map(String::len)
        .max()
        .unwrap();
    loop {
        let index = rng.usize(..lines.len());
        let line = &mut lines[index];
        if line.starts_with("@spec") || line.starts_with("@let") {
            let (old, new) = rng
                .choice([
                    (" ^ ", " | "),
                    (" & ", " ^ "),
                    (" | ", " & "),
                    ("(a, b)", "(a, a)"),
                    (", c)", ", b)"),
                ])
                .unwrap();
            if line.contains(old) {
                *line = line.replacen(old, new, 1);
                break;
            }
        } else if let Some((at, old)) = rng.choice(
            line.char_indices()
                .filter(|&(at, cell)| cell != ' ' && 0 < at && at + 1 < width)
                .collect::<Vec<_>>(),
        ) && !line.starts_with('@')
            && !line.starts_with("///")
        {
            line.replace_range(
                at..=at,
                if old == '|' {
                    "-"
                } else {
                    rng.choice(["|", " "]).unwrap()
                },
            );
            break;
        }
    }
    lines.join("\n") + "\n"
}

#[test]
fn damage_anywhere_is_never_proved_wrongly_and_the_first_error_leads_to_it() {
    let folder = project();
    let errors_seen = std::cell::Cell::new(0);
    for_all(60, 0..u64::MAX, |seed| {
        let rng = &mut Rng::with_seed(seed);
        let (name, _) = rng.choice(FILES).unwrap();
        let whole = folder.read(name);
        folder.write(name, &damaged(&whole, rng));
        let is_faulty = folder.run(&format!("check {name}")).code == 1;
        let errors: Vec<String> = folder
            .faults("top.dom")
            .into_iter()
            .filter(|fault| !fault.starts_with("stale-part"))
            .collect();
        let is_proved = folder.is_proved("top.dom");
        let adds = top_adds(&folder);
        folder.write(name, &whole);

        assert!(!is_proved || (adds && !is_faulty), "{name}");
        assert_eq!(!errors.is_empty(), is_faulty, "{name}: {errors:?}");
        if is_faulty && name != "top.dom" {
            assert!(
                errors.len() == 1
                    && errors[0].starts_with("broken-part")
                    && errors[0].ends_with(&format!("mend `{name}` first")),
                "{errors:?}"
            );
            errors_seen.set(errors_seen.get() + 1);
        }
    });
    assert!(errors_seen.get() > 20, "{errors_seen:?}");
}

#[test]
fn no_command_works_above_a_broken_part_and_each_says_which_file_to_mend() {
    let folder = project();
    folder.change("lib/xor.dom", "a ^ b", "a | b");
    assert_eq!(
        folder.faults("top.dom"),
        [
            "broken-part: the part `half.dom` uses `lib/xor.dom`, which has an error on line 3: for a=1 b=1, expected y=1 but got y=0; the fault is at line 6, column 2; mend `lib/xor.dom` first"
        ]
    );
    assert!(folder.run("check top.dom").out.contains("lib/xor.dom:3:1"));
    for command in [
        "build --file top.dom",
        "repair top.dom",
        "shrink top.dom",
        "repair half.dom",
    ] {
        let ran = folder.run(command);
        assert!(
            ran.code != 0 && ran.out.is_empty() && ran.err.contains("mend `lib/xor.dom` first"),
            "{command}: {ran:?}"
        );
    }
}

#[test]
fn stale_copies_are_passed_upward_even_where_they_are_allowed() {
    let folder = project();
    assert_eq!(
        folder
            .run("build --file lib/and.dom -o lib/and.dom --effort 3000 --seed 5")
            .code,
        0
    );
    assert_eq!(
        folder.faults("top.dom"),
        [
            "stale-part: the part `half.dom` holds old copies of `lib/and.dom`; build `half.dom` again first"
        ]
    );
    folder.change("top.dom", "@use", "@allow stale-part\n@use");
    assert!(folder.faults("top.dom").is_empty() && !folder.is_proved("top.dom"));
    folder.build("half.dom");
    folder.build("top.dom");
    assert!(folder.is_proved("top.dom"));
}

#[test]
fn shrink_refuses_while_a_setting_has_an_error() {
    let folder = project();
    for (old, new) in [
        ("@use xor lib/xor.dom", "@use xor lib/xr.dom"),
        ("@use xor", "@usee xor"),
    ] {
        folder.change("half.dom", old, new);
        assert_eq!(folder.run("shrink half.dom").code, 1);
        folder.change("half.dom", new, old);
    }
}

#[test]
fn building_again_says_that_a_part_s_ports_are_in_another_order() {
    let folder = Folder::with(&[
        ("less.dom", "@in a b\n@spec y = a < b\n"),
        ("top.dom", "@use less less.dom\n@spec y = less(p, q)\n"),
    ]);
    folder.build("less.dom");
    assert!(!folder.build("top.dom").contains("warning"));
    folder.change("less.dom", "@in a b", "@in b a");
    folder.build("less.dom");
    assert!(folder.run("repair top.dom").err.contains("build again"));
    let said = folder.build("top.dom");
    assert!(
        said.contains("for p=0 q=1 it gave y=1, and now gives y=0")
            && said.contains("`less(b, a)`"),
        "{said}"
    );
}

#[cfg(unix)]
#[test]
fn a_path_goes_through_a_linked_folder_as_the_system_resolves_it() {
    let folder = Folder::with(&[
        ("real/wire.dom", "|||\n"),
        ("real/inner/top.dom", "@use w ../wire.dom\n@spec y = w(a)\n"),
    ]);
    std::os::unix::fs::symlink("real/inner", folder.path("link")).unwrap();
    folder.build("link/top.dom");
    assert!(folder.is_proved("link/top.dom") && folder.is_proved("real/inner/top.dom"));
}
