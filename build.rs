//! Compiles the committed parser of every folder under `grammar/`.

use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=grammar");
    // Relocating the program at every start would take a tenth as long as toppling a huge grid.
    if env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    for entry in fs::read_dir("grammar")? {
        let entry = entry?;
        let source = entry.path().join("src");
        if source.is_dir() {
            let library = format!("tree-sitter-{}", entry.file_name().display());
            cc::Build::new().std("c11").include(&source).file(source.join("parser.c")).compile(&library);
        }
    }
    Ok(())
}
