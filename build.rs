//! Compiles the committed parser of every folder under `grammar/`.

use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=grammar");
    for entry in fs::read_dir("grammar")? {
        let entry = entry?;
        let source = entry.path().join("src");
        if source.is_dir() {
            let library = format!("tree-sitter-{}", entry.file_name().display());
            cc::Build::new()
                .std("c11")
                .include(&source)
                .file(source.join("parser.c"))
                .compile(&library);
        }
    }
    Ok(())
}
