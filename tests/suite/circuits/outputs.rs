//! No command destroys what it has read.

use crate::support::folder::Folder;

const AND: &str = ".model m\n.inputs a b\n.outputs y\n.names a b y\n11 1\n.end\n";

#[test]
fn an_output_that_is_an_input_is_refused_and_left_whole() {
    let files = [
        ("and.blif", AND),
        ("deep.dom", "|||\n"),
        ("part.dom", "@use deep deep.dom\n|||\n"),
        (
            "top.dom",
            "; A remark.\n@use part part.dom\n@spec y = part(a)\n",
        ),
        ("wire.dom", "; A remark.\n@table 0,1\n|||\n"),
        ("grid.txt", "D|||\n"),
        ("answers/a.txt", "A -> C\n"),
    ];
    let folder = Folder::with(&files);
    for command in [
        "build --file and.blif -o and.blif",
        "build --file top.dom -o part.dom",
        "build --file top.dom -o ./deep.dom",
        "build --file top.dom -o top.dom --contest",
        "shrink wire.dom -o wire.dom --contest",
        "repair part.dom -o deep.dom",
        "render grid.txt --language domino -o grid.txt",
        "grade answers --disks 1 --plot answers/a.txt",
    ] {
        let ran = folder.run(command);
        assert!(
            ran.code == 2 && ran.err.contains("would destroy it"),
            "{command}: {ran:?}"
        );
        assert!(
            files.iter().all(|(name, text)| folder.read(name) == *text),
            "{command}"
        );
    }
}

#[test]
fn a_file_that_is_written_elsewhere_keeps_its_parts() {
    let folder = Folder::with(&[
        ("lib/wire.dom", "|||\n"),
        ("a/top.dom", "@use w ../lib/wire.dom\n@spec y = w(a)\n"),
        ("b/c/other.txt", ""),
    ]);
    assert_eq!(
        folder
            .run("build --file a/top.dom -o b/c/top.dom --effort 0")
            .code,
        0
    );
    assert!(
        folder
            .read("b/c/top.dom")
            .starts_with("@use w ../../lib/wire.dom\n")
    );
    assert_eq!(folder.run("repair b/c/top.dom -o top.dom").code, 0);
    assert!(folder.is_proved("top.dom"));
}

#[cfg(unix)]
#[test]
fn a_picture_that_cannot_be_written_whole_leaves_the_old_one() {
    let folder = Folder::with(&[
        ("long.dom", &format!("D{}\n", "|".repeat(500))),
        ("a.txt", "A -> C\n"),
        ("old.svg", "old"),
    ]);
    for command in [
        "render long.dom --width 90000 -o old.svg",
        "grade a.txt --disks 1 --plot old.svg",
    ] {
        // A limit on the size of files stands in for a full disk.
        let script = format!(
            "trap '' XFSZ; ulimit -f 1; exec '{}' {command} >/dev/null 2>&1",
            crate::support::PROGRAM
        );
        let status = std::process::Command::new("sh")
            .args(["-c", &script])
            .current_dir(folder.root())
            .status()
            .unwrap();
        assert_eq!(
            (status.code(), &*folder.read("old.svg")),
            (Some(2), "old"),
            "{command}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_that_is_cut_short_replaces_no_right_circuit_by_a_larger_one() {
    use crate::support::{interrupted, read};
    let adder = read("examples/circuits/full-adder.dom");
    let folder = Folder::with(&[("adder.dom", &adder)]);
    let forever = ["-o", "adder.dom", "--effort", "99999999999"];
    let in_place = interrupted(
        folder
            .command(&["build", "--file", "adder.dom"])
            .args(forever),
    );
    assert_eq!(
        (in_place.status.code(), folder.read("adder.dom")),
        (Some(0), adder.clone())
    );
    let from_table = interrupted(
        folder
            .command(&["build", "00,01,01,10,01,10,10,11"])
            .args(forever),
    );
    assert_eq!(
        (from_table.status.code(), folder.read("adder.dom")),
        (Some(2), adder)
    );
    assert!(from_table.stdout.starts_with(b"@table"));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_skips_a_costly_proof_and_says_so() {
    let folder = Folder::with(&[]);
    let output = crate::support::interrupted(&mut folder.command(&[
        "build",
        "p = a[7:0] * b[7:0]",
        "-o",
        "p.dom",
    ]));
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("stopped before its proof"),
        "{output:?}"
    );
}

#[test]
#[cfg(unix)]
fn a_link_to_the_source_keeps_its_paths_and_another_kind_of_source_is_spared() {
    let folder = Folder::with(&[
        ("p.dom", "@in a\n@out y\n@spec y = !a\n"),
        ("t.dom", "@use p p.dom\n@spec y = p(a)\n"),
        ("sub/m.v", "module m;"),
    ]);
    folder.build("p.dom");
    std::os::unix::fs::symlink("../t.dom", folder.path("sub/link.dom")).unwrap();
    assert_eq!(
        folder
            .run("build --file t.dom -o sub/link.dom --effort 1")
            .code,
        0
    );
    assert!(folder.is_proved("t.dom"));
    assert_eq!(
        folder.run("build --file t.dom -o sub/m.v --effort 1").code,
        2
    );
    assert_eq!(folder.read("sub/m.v"), "module m;");
}

#[test]
fn a_part_with_swapped_ports_is_told_of_even_if_the_user_has_new_ports() {
    let folder = Folder::with(&[(
        "top.dom",
        "@use p p.dom\n@in a b\n@out y\n@spec y = p(a, b)\n",
    )]);
    folder.run("build y=a&!b --effort 1 -o p.dom");
    folder.build("top.dom");
    folder.change("p.dom", "@table 0,0,1,0\n@in a b", "@in b a");
    folder.build("p.dom");
    assert!(folder.read("p.dom").find("; b") < folder.read("p.dom").find("; a"));
    folder.change("top.dom", "@out y\n", "@out y w\n@spec w = a\n");
    assert!(folder.build("top.dom").contains("`p(b, a)`"));
}

#[test]
fn a_bit_above_the_result_of_a_part_is_refused() {
    let folder = Folder::with(&[
        ("p.dom", "|||\n"),
        ("t.dom", "@use p p.dom\n@let r = p(a)\n@spec y = r[1]\n"),
    ]);
    assert!(
        folder
            .run("build --file t.dom")
            .err
            .contains("the part gives 1 bit")
    );
}

#[test]
fn repair_refuses_a_table_and_a_spec_that_disagree() {
    let folder = Folder::with(&[]);
    folder.run("build y=a|b --effort 1 -o r.dom");
    folder.change("r.dom", "0,1,1,1", "0,0,1,1");
    assert_eq!(folder.run("repair r.dom").code, 1);
}
