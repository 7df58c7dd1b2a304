//! A closed pipe, a full disk, a cap on memory, and a kill.

use std::process::{Command, Output};

use crate::tensors::Scratch;

fn shell(script: &str) -> Output {
    Command::new("bash")
        .args([
            "-c",
            &format!("set -o pipefail; numbits='{}'; {script}", env!("CARGO_BIN_EXE_numbits")),
        ])
        .output()
        .unwrap()
}

#[test]
fn a_closed_pipe_is_success() {
    for command in [
        "$numbits encode f16 < <(yes 0.1)",
        "$numbits table f32 --range 0..1 -p",
        "$numbits table f16 --op add",
        "$numbits decode f16 --raw < /dev/zero",
    ] {
        let run = shell(&format!("{command} | head -1"));
        assert!(
            run.status.success() && run.stderr.is_empty() && !run.stdout.is_empty(),
            "{command}: {run:?}"
        );
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for command in ["encode f16 1", "encode f16 <<< 1", "table", "completions bash"] {
        let run = shell(&format!("$numbits {command} > /dev/full"));
        assert!(
            run.status.code() == Some(2) && run.stderr.starts_with(b"numbits: cannot write"),
            "{command}: {run:?}"
        );
    }
}

#[test]
fn endless_input_needs_little_memory() {
    let run = shell(
        "ulimit -d 65536; $numbits encode f128 --json < <(yes 1e-4900) | head -c 100M | wc -c; $numbits encode f16 < /dev/zero",
    );
    assert!(
        run.stdout == b"104857600\n"
            && String::from_utf8_lossy(&run.stderr).contains("limit of 1 MiB"),
        "{run:?}"
    );
}

#[test]
fn a_cast_that_fails_or_is_killed_leaves_nothing() {
    let (inputs, outputs) = (Scratch::new(), Scratch::new());
    std::fs::File::create(inputs.path("w.bin")).unwrap().set_len(1 << 36).unwrap();
    let cast = format!(
        "$numbits cast {} --from f32 -f e4m3 -o {}",
        inputs.path("w.bin"),
        outputs.path("w.txt")
    );
    let run = shell(&format!("trap '' XFSZ; ulimit -f 1000; {cast}"));
    assert!(
        run.status.code() == Some(2)
            && run.stderr.starts_with(b"numbits: cannot write")
            && outputs.is_empty(),
        "{run:?}"
    );
    let run = shell(&format!(
        "{cast} & until grep -q '^wchar: [0-9]\\{{6\\}}' /proc/$!/io; do sleep 0.01; done; kill -9 $!; wait $!"
    ));
    assert!(run.status.code() == Some(137) && outputs.is_empty(), "{run:?}");
}
