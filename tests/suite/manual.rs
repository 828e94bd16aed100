//! Keeps the manual true.

use crate::support::*;
use std::fs;

fn pages() -> Vec<String> {
    let docs =
        fs::read_dir(path("docs")).unwrap().map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    docs.filter(|name| name.ends_with(".md")).chain(["README.md".into()]).collect()
}

#[test]
fn the_page_of_diagnostics_is_current() {
    let advice = "run `cargo run -- explain --markdown > docs/diagnostics.md`";
    assert!(topple("explain --markdown", "").out == read("docs/diagnostics.md"), "{advice}");
    assert!(topple("explain WRONG-DISK", "").out.contains("Move disk 2 from A to C"));
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        for target in read(&page).split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.contains("://") || path(&page).with_file_name(target).exists() || target.is_empty(),
                "{page}: {target}"
            );
        }
    }
}

#[test]
fn the_map_of_the_code_names_every_source_file() {
    let map = read("docs/code.md");
    for folder in ["text", "report", "cli", "server", "domino", "hanoi", "hanoi/read", "cards"] {
        let section =
            map.lines().find(|line| line.starts_with(&format!("| `{folder}/`"))).unwrap_or_else(|| panic!("{folder}"));
        let files = fs::read_dir(path("src").join(folder)).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> =
            files.filter(|file| file.is_file()).map(|file| file.file_stem().unwrap().display().to_string()).collect();
        let mut named: Vec<_> = section.split('`').skip(3).step_by(2).chain(["mod"]).collect();
        files.sort();
        named.sort_unstable();
        assert_eq!(named, files, "{folder}");
    }
}

/// A block that is marked `console` shows commands and their output. One that is marked with a
/// file's name, as in `text or.dom`, is that file for the commands below it.
#[cfg(unix)]
#[test]
fn every_command_prints_what_the_manual_shows() {
    let mut commands = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(path("examples"), folder.path().join("examples")).unwrap();
        for (mark, block) in read(&page).split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            if let Some(name) = mark.strip_prefix("text ") {
                fs::write(folder.path().join(name), block).unwrap();
            }
            for (command, shown) in
                block.split("$ ").filter(|_| mark == "console").filter_map(|part| part.split_once('\n'))
            {
                let script = format!("topple() {{ '{PROGRAM}' \"$@\"; }}; {{ {command}; }} 2>&1");
                let printed = std::process::Command::new("sh")
                    .args(["-c", &script])
                    .current_dir(&folder)
                    .output()
                    .unwrap()
                    .stdout;
                assert_eq!(String::from_utf8(printed).unwrap().trim_end(), shown.trim_end(), "{page}: {command}");
                commands += 1;
            }
        }
    }
    assert!(commands >= 10);
}
