//! The committed completion scripts and manual pages are current. `NUMBITS_BLESS=1` rewrites them.

use std::fs;
use std::path::Path;

use crate::support::output;
use crate::tensors::Scratch;

pub fn assert_current(path: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("NUMBITS_BLESS").is_some() {
        fs::write(&path, text).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap_or_default();
    let difference = committed.lines().zip(text.lines()).find(|(old, new)| old != new);
    assert!(
        committed == text,
        "{} is out of date at {difference:?}; NUMBITS_BLESS=1 cargo test rewrites it",
        path.display()
    );
}

#[test]
fn completions() {
    for (shell, name) in [
        ("bash", "numbits.bash"),
        ("zsh", "_numbits"),
        ("fish", "numbits.fish"),
        ("powershell", "_numbits.ps1"),
    ] {
        let script = output(&format!("completions {shell}"), "");
        assert!(
            script.contains("e4m3fnuz") && script.contains("nearest-away"),
            "{shell} completes no format or mode"
        );
        assert_current(&format!("completions/{name}"), &script);
    }
}

#[test]
fn manual_pages() {
    let scratch = Scratch::new();
    output(&format!("man {}", scratch.path("")), "");
    assert!(!scratch.is_empty());
    for page in fs::read_dir(scratch.path("")).unwrap().map(|entry| entry.unwrap()) {
        assert_current(
            &format!("docs/man/{}", page.file_name().display()),
            &fs::read_to_string(page.path()).unwrap(),
        );
    }
}
