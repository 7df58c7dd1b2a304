//! Assertions about one run.

use crate::support::{numbits, output};

/// The output, with tabs as spaces and `|` between lines.
pub fn condensed(arguments: &str, input: &str) -> String {
    output(arguments, input).trim_end_matches('\n').replace('\t', " ").replace('\n', "|")
}

/// Each run's arguments, and its condensed output.
#[track_caller]
pub fn gives(cases: &[(&str, &str)]) {
    for (arguments, expected) in cases {
        assert_eq!(condensed(arguments, ""), *expected, "{arguments}");
    }
}

/// The output has each of `parts`, however its lines are wrapped.
#[track_caller]
pub fn mentions(arguments: &str, parts: &[&str]) {
    let text = output(arguments, "").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(parts.iter().all(|part| text.contains(part)), "{arguments}: {text}");
}

/// The run exits with 2, and its error has `part`. Returns what it printed first.
#[track_caller]
pub fn refuses(arguments: &str, input: impl Into<Vec<u8>>, part: &str) -> String {
    let run = numbits(arguments).write_stdin(input).output().unwrap();
    let error = String::from_utf8_lossy(&run.stderr);
    assert!(
        run.status.code() == Some(2) && error.contains(part),
        "{arguments}: {}: {error}",
        run.status
    );
    String::from_utf8(run.stdout).unwrap()
}

#[track_caller]
pub fn refuses_each(cases: &[(&str, &str)]) {
    for (arguments, part) in cases {
        refuses(arguments, "", part);
    }
}

pub fn json_lines(arguments: &str) -> Vec<serde_json::Value> {
    output(arguments, "").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
