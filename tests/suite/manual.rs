//! Keeps the manual true.

use crate::support::{path, read, topple};
use std::fs;

fn pages() -> Vec<String> {
    let docs = fs::read_dir(path("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    docs.filter(|name| name.ends_with(".md"))
        .chain(["README.md".into()])
        .collect()
}

#[test]
fn the_page_of_diagnostics_is_current() {
    let advice = "run `cargo run -- explain --markdown > docs/diagnostics.md`";
    assert!(
        topple("explain --markdown", "").out == read("docs/diagnostics.md"),
        "{advice}"
    );
    assert!(
        topple("explain WRONG-DISK", "")
            .out
            .contains("Move disk 2 from A to C")
    );
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        for target in read(&page)
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(
                target.contains("://")
                    || path(&page).with_file_name(target).exists()
                    || target.is_empty(),
                "{page}: {target}"
            );
        }
    }
}

/// A block that is marked `console` shows commands and their output. One that is marked with a
/// file's name, as in `text or.dom`, is that file for the commands below it.
#[cfg(unix)]
#[test]
fn every_command_prints_what_the_manual_shows() {
    use crate::support::PROGRAM;
    let mut commands = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(path("examples"), folder.path().join("examples")).unwrap();
        for (mark, block) in read(&page)
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.split_once('\n'))
        {
            if let Some(name) = mark.strip_prefix("text ") {
                fs::write(folder.path().join(name), block).unwrap();
            }
            for (command, shown) in block
                .split("$ ")
                .filter(|_| mark == "console")
                .filter_map(|part| part.split_once('\n'))
            {
                let script = format!("topple() {{ '{PROGRAM}' \"$@\"; }}; {{ {command}; }} 2>&1");
                let printed = std::process::Command::new("sh")
                    .args(["-c", &script])
                    .current_dir(&folder)
                    .output()
                    .unwrap()
                    .stdout;
                assert_eq!(
                    String::from_utf8(printed).unwrap().trim_end(),
                    shown.trim_end(),
                    "{page}: {command}"
                );
                commands += 1;
            }
        }
    }
    assert!(commands >= 10);
}
