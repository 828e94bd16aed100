//! How the commands find, read and replace files.

use crate::support::{checked, read, topple_in};
use serde_json::{Value, json};
use std::fs;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

/// The ways to save a text that keep its lines.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    vec![
        text.into(),
        crlf.clone().into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        utf16(&crlf, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
    ]
}

#[test]
fn a_file_gives_the_same_answer_however_it_was_saved() {
    let grids = ["and-gate", "bend", "dense", "race"]
        .map(|name| (format!("tests/data/grids/{name}.dom"), "domino", b';'));
    let scripts = [
        ("examples/pasted.hanoi".into(), "hanoi", b'#'),
        ("examples/three-disks.hanoi".into(), "hanoi", b'#'),
        ("examples/trick.cards".into(), "cards", b'#'),
    ];
    for (file, language, comment) in grids.into_iter().chain(scripts) {
        let text = read(&file);
        let clean = checked(&file, "");
        let mut variants = savings(&text);
        variants.extend(
            [
                text.trim_end().into(),
                format!("\n\n{text}\n\n"),
                text.replace('\n', "  \n"),
                text.to_lowercase(),
                text.replace(' ', "\u{a0}"),
            ]
            .map(String::into_bytes),
        );
        variants.push([&[comment], &b" caf\xe9\n"[..], text.as_bytes()].concat());
        if language == "domino" {
            variants.extend(
                [
                    format!("My grid\n{text}"),
                    format!("```text\n{text}```\n"),
                    format!("40 40\n{text}"),
                ]
                .map(String::into_bytes),
            );
        }
        for variant in variants {
            let summary =
                checked(&format!("- --language {language}"), &*variant)["summary"].to_string();
            assert_eq!(
                summary.to_lowercase(),
                clean["summary"].to_string().to_lowercase(),
                "{}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn a_file_that_cannot_be_decoded_says_why() {
    for language in ["domino", "hanoi", "cards"] {
        let without_mark: Vec<u8> = "D -> A\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for (bytes, cause) in [
            (b"D\xff -> A\n".to_vec(), "is not UTF-8"),
            (without_mark, "UTF-16"),
        ] {
            let file = checked(&format!("- --language {language}"), bytes);
            assert!(file["diagnostics"].to_string().contains(cause), "{file}");
        }
    }
}

#[test]
fn rewriting_keeps_the_encoding_and_the_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let mut pairs: Vec<_> = savings("; é\nd||\n")
        .into_iter()
        .zip(savings("; é\nD||\n"))
        .collect();
    pairs.push((b"; caf\xe9\nd||\n".into(), b"; caf\xe9\nD||\n".into()));
    for (command, (before, after)) in ["fmt", "check --fix"]
        .into_iter()
        .flat_map(|command| pairs.iter().map(move |pair| (command, pair)))
    {
        fs::write(folder.path().join("a.dom"), before).unwrap();
        assert_eq!(topple_in(folder.path(), command, "").code, 0);
        assert_eq!(&fs::read(folder.path().join("a.dom")).unwrap(), after);
    }
    let broken = [utf16("d| ; ", u16::to_le_bytes), vec![0x00, 0xD8]].concat();
    fs::write(folder.path().join("a.dom"), &broken).unwrap();
    assert_eq!(
        (
            topple_in(folder.path(), "fmt", "").code,
            fs::read(folder.path().join("a.dom")).unwrap()
        ),
        (2, broken)
    );
}

#[cfg(unix)]
#[test]
fn rewriting_keeps_links_and_permissions_and_never_damages() {
    use crate::support::PROGRAM;
    use std::os::unix::fs::{PermissionsExt, symlink};
    for command in ["fmt", "check --fix"] {
        let folder = tempfile::tempdir().unwrap();
        let real = folder.path().join("real.txt");
        let link = folder.path().join("link.dom");
        let untidy = "d|\n".repeat(2000);
        let state = || {
            (
                fs::read_to_string(&real).unwrap(),
                fs::metadata(&real).unwrap().permissions().mode() & 0o777,
                fs::read_dir(&folder).unwrap().count(),
            )
        };
        fs::write(&real, &untidy).unwrap();
        symlink("real.txt", &link).unwrap();

        fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
        let refused = topple_in(folder.path(), command, "");
        assert_eq!(
            (refused.code, refused.err.contains("read-only"), state()),
            (2, true, (untidy.clone(), 0o444, 2))
        );

        // A limit on the size of files makes the write fail half-way.
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        let limited = format!("trap '' XFSZ; ulimit -f 1; exec '{PROGRAM}' {command}");
        let failed = std::process::Command::new("sh")
            .args(["-c", &limited])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert_eq!(
            (failed.status.code(), state()),
            (Some(2), (untidy.clone(), 0o640, 2))
        );

        assert_eq!(topple_in(folder.path(), command, "").code, 0);
        assert_eq!(
            (link.is_symlink(), state()),
            (true, (untidy.to_uppercase(), 0o640, 2))
        );
    }
}

#[test]
fn a_folder_is_searched_in_order_and_one_bad_file_stops_no_other() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    for (name, text) in [
        ("b.DOM", "D|"),
        ("sub/a.cards", "size"),
        ("skip.dom", "?"),
        (".gitignore", "skip.dom"),
        ("notes.txt", "?"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::File::create(folder.path().join("huge.hanoi"))
        .unwrap()
        .set_len((256 << 20) + 1)
        .unwrap();
    let ran = topple_in(folder.path(), "check . gone.dom --format json", "");
    let files = serde_json::from_str::<Value>(&ran.out).unwrap()["files"].take();
    let outline = files.as_array().unwrap().iter().map(|file| {
        json!([
            file["path"].as_str().unwrap().replace('\\', "/"),
            file["error"].is_string(),
            file["diagnostics"][0]["code"]
        ])
    });
    let expected = json!([
        ["b.DOM", false, null],
        ["gone.dom", true, null],
        ["huge.hanoi", false, "too-large"],
        ["sub/a.cards", false, null]
    ]);
    assert_eq!((outline.collect::<Value>(), ran.code), (expected, 2));
    assert_eq!(topple_in(folder.path(), "run huge.hanoi", "").code, 1);
}

#[cfg(unix)]
#[test]
fn a_second_hard_link_is_never_split_or_drawn_over() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.dom"), "d|\n").unwrap();
    fs::hard_link(folder.path().join("a.dom"), folder.path().join("b.svg")).unwrap();
    for command in ["fmt", "check --fix", "render a.dom -o b.svg"] {
        let ran = topple_in(folder.path(), command, "");
        assert_eq!(
            (
                ran.code,
                fs::read_to_string(folder.path().join("a.dom")).unwrap()
            ),
            (2, "d|\n".into()),
            "{ran:?}"
        );
    }
}

/// Only root can make a file that belongs to somebody else, so anyone else tries one that only others may write.
#[cfg(unix)]
#[test]
fn a_file_that_the_user_may_not_write_is_not_replaced() {
    use crate::support::PROGRAM;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.dom");
    let program = folder.path().join("topple");
    fs::write(&file, "d|\n").unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o464)).unwrap();
    assert!(
        std::process::Command::new("cp")
            .arg(PROGRAM)
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let owner = file.metadata().unwrap().uid();
    let mut command = std::process::Command::new(program);
    if owner == 0 {
        command.uid(65534).gid(65534);
    }
    let code = command
        .arg("fmt")
        .arg(&file)
        .output()
        .unwrap()
        .status
        .code();
    assert_eq!(
        (
            code,
            file.metadata().unwrap().uid(),
            fs::read(&file).unwrap()
        ),
        (Some(2), owner, b"d|\n".into())
    );
}

#[test]
fn a_gitignore_above_the_repository_hides_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let repository = folder.path().join("project");
    fs::create_dir_all(repository.join(".git")).unwrap();
    fs::create_dir(repository.join("sub")).unwrap();
    for (name, text) in [
        ("../.gitignore", "*"),
        (".gitignore", "skip.dom"),
        ("sub/a.dom", "d|?\n"),
        ("sub/skip.dom", "?"),
    ] {
        fs::write(repository.join(name), text).unwrap();
    }
    let ran = topple_in(&repository.join("sub"), "check", "");
    assert_eq!((ran.code, ran.out.contains("Checked 1 file")), (1, true));
    assert_eq!(topple_in(&repository, "fmt --check", "").code, 1);
}

#[test]
fn a_folder_with_no_known_extension_is_checked_whole_in_a_named_language() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ann.txt"), "A -> A\n").unwrap();
    assert_eq!(
        topple_in(folder.path(), "check . --language hanoi", "").code,
        1
    );
    for command in ["check", "fmt --check"] {
        assert!(
            topple_in(folder.path(), command, "")
                .err
                .contains("nothing was looked at")
        );
    }
    fs::write(folder.path().join("bob.hanoi"), "A -> C\n").unwrap();
    assert_eq!(
        topple_in(folder.path(), "check . --language hanoi", "").code,
        0
    );
}

#[cfg(unix)]
#[test]
fn github_gets_workspace_paths_and_no_command_from_a_file_s_name() {
    use crate::support::PROGRAM;
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    fs::write(folder.path().join("sub/::error::x.dom"), "D|A\n").unwrap();
    let mut command = std::process::Command::new(PROGRAM);
    command
        .args(["check", "--format", "github"])
        .current_dir(folder.path().join("sub"))
        .env("GITHUB_WORKSPACE", folder.path());
    let output = command.output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert!(
        out.starts_with("::warning file=sub/%3A%3Aerror%3A%3Ax.dom,")
            && out.contains("::sub/::error::x.dom:1:2: this domino"),
        "{out}"
    );
    assert!(err.starts_with("./::error::x.dom: 3 dominoes"), "{err}");
}
