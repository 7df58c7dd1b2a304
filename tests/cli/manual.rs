//! Every `console` example in the docs prints what it shows. `NUMBITS_BLESS=1` rewrites the
//! outputs.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::generated::assert_current;
use crate::tensors::{Scratch, fixture};

/// `text` with the output of each `$ ` line in its console blocks made anew.
fn rerun(text: &str) -> String {
    let scratch = Scratch::new();
    scratch.file("model.safetensors", fixture("model.safetensors"));
    let binaries = Path::new(env!("CARGO_BIN_EXE_numbits")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let (mut fresh, mut in_console) = (String::new(), false);
    for line in text.lines() {
        let is_fence = line.starts_with("```");
        let command = line.strip_prefix("$ ").filter(|_| in_console);
        if is_fence || command.is_some() || !in_console {
            fresh += &format!("{line}\n");
        }
        in_console = if is_fence { line == "```console" } else { in_console };
        if let Some(command) = command {
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {command}")])
                .env("PATH", &path)
                .env("NO_COLOR", "1")
                .current_dir(scratch.path(""));
            fresh +=
                &String::from_utf8(shell.stdin(Stdio::null()).output().unwrap().stdout).unwrap();
        }
    }
    fresh
}

#[test]
fn examples() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    for page in pages.filter(|page| page.ends_with(".md")).chain(["README.md".into()]) {
        assert_current(&page, &rerun(&fs::read_to_string(root.join(&page)).unwrap()));
    }
}

/// The modules that each may import are those before it in the architecture's table.
#[test]
fn imports_follow_the_architecture() {
    fn sources(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries
                .map(|entry| entry.unwrap().path())
                .filter(|path| !path.ends_with("tests.rs"))
                .map(|path| sources(&path))
                .collect(),
            Err(_) => fs::read_to_string(path).unwrap(),
        }
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let paths: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| `src/")?.split('`').next()).collect();
    assert_eq!(paths.last(), Some(&"cli/"));
    for (at, path) in paths.iter().enumerate().rev().skip(1) {
        let code = sources(&root.join("src").join(path));
        let later = paths[at + 1..].iter().map(|later| {
            format!("crate::{}::", later.trim_end_matches(".rs").trim_end_matches('/'))
        });
        for import in later.chain(["clap", "anyhow", "comfy_table", "println!"].map(String::from)) {
            assert!(!code.contains(&import), "src/{path} uses {import}");
        }
    }
}
