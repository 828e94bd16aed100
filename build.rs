//! Compiles the committed parser of every folder under `grammar/`.

use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=grammar");
    // WebAssembly has no C library, so tree-sitter brings the few headers that a parser needs.
    let wasm_headers = env::var_os("DEP_TREE_SITTER_LANGUAGE_WASM_HEADERS")
        .filter(|_| env::var("TARGET").is_ok_and(|target| target == "wasm32-unknown-unknown"));
    for entry in fs::read_dir("grammar")? {
        let entry = entry?;
        let source = entry.path().join("src");
        if source.is_dir() {
            let library = format!("tree-sitter-{}", entry.file_name().display());
            cc::Build::new()
                .std("c11")
                .include(&source)
                .includes(&wasm_headers)
                .file(source.join("parser.c"))
                .compile(&library);
        }
    }
    Ok(())
}
