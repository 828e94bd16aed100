//! The commands agree with the tools around them, and lose no result.

use crate::support::{PROGRAM, topple, topple_in};
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_search() {
    let ran = topple(
        "build 0,1,1,0 --effort 99999999999 -o no/such/folder.dom",
        "",
    );
    assert!(
        ran.code == 2 && ran.err.contains("cannot write no/such"),
        "{ran:?}"
    );
}

#[test]
fn a_save_during_a_search_is_kept_and_the_result_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.dom");
    fs::write(&file, "old\n").unwrap();
    let mut command = Command::new(PROGRAM);
    command
        .args([
            "shrink",
            "-",
            "--language",
            "domino",
            "--effort",
            "100",
            "-o",
        ])
        .arg(&file);
    let mut search = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // More than a pipe holds is only taken once the program reads, and so has looked at its output.
    let mut input = search.stdin.take().unwrap();
    input
        .write_all(format!("|||||\n; {}\n", "x".repeat(1 << 20)).as_bytes())
        .unwrap();
    fs::write(&file, "saved\n").unwrap();
    drop(input);
    let output = search.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &*fs::read_to_string(file).unwrap()),
        (Some(2), "saved\n")
    );
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains("@table 0,1")
    );
}

#[test]
fn a_line_of_gitignore_that_git_tolerates_is_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join(".git")).unwrap();
    fs::create_dir_all(folder.path().join("in")).unwrap();
    for (name, text) in [
        (".gitignore", "foo{\nbad.dom\n"),
        ("in/good.dom", "D|\n"),
        ("in/bad.dom", "?\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for arguments in ["check", "check in"] {
        let ran = topple_in(folder.path(), arguments, "");
        assert!(ran.code == 0 && ran.out.contains("good.dom"), "{ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn watch_does_not_hear_its_own_log() {
    use std::io::{BufRead, BufReader};
    let folder = tempfile::tempdir().unwrap();
    let [grid, log] = ["a.dom", "log"].map(|name| folder.path().join(name));
    fs::write(&grid, "D|\n").unwrap();
    let mut command = Command::new(PROGRAM);
    command.args(["check", "--watch"]).current_dir(&folder);
    let mut watch = command
        .stdout(fs::File::create(&log).unwrap())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut told = BufReader::new(watch.stderr.take().unwrap()).lines();
    told.find(|line| line.as_ref().unwrap().starts_with("Watching"));
    // A loop would go round several times meanwhile.
    std::thread::sleep(std::time::Duration::from_millis(500));
    watch.kill().unwrap();
    watch.wait().unwrap();
    assert_eq!(fs::read_to_string(log).unwrap().matches("a.dom").count(), 1);
}

#[test]
fn a_picture_under_another_name_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let render = |name| {
        topple_in(
            folder.path(),
            &format!("render - --language domino -o {name}"),
            "D|\n",
        )
    };
    assert!(render("x.png").err.contains("x.png is written as SVG"));
    assert_eq!(render("x.svg").err, "");
}

#[test]
fn an_annotation_of_several_lines_has_no_columns() {
    let script = "disks 2\nA -> B\n- disk: 2\n  from: A\n  to: B\n";
    let ran = topple(
        "check - --language hanoi --format github --notation keys",
        script.replace("A -> B\n", "- disk: 1\n  from: A\n  to: B\n"),
    );
    assert!(ran.out.contains("line=5,endLine=7,title="), "{}", ran.out);
}
