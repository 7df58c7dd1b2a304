//! With no values and a terminal as input: each line is answered as if it were the arguments.

use std::ffi::OsString;

use anyhow::Result;

use super::view::warn;
use super::{Status, arguments, conclude};

pub fn converse(command_line: &[OsString], hint: &str, whole_lines: bool) -> Result<Status> {
    warn(format_args!("Type {hint}, and press Enter. Ctrl-D ends."));
    for line in std::io::stdin().lines() {
        let words = words(line?.trim(), whole_lines);
        if words.is_empty() {
            continue;
        }
        match arguments::parse(&[command_line, &words].concat()) {
            Ok(command) if command.interactive_hint().is_some() => {
                warn(format_args!("numbits: that line has no value; type {hint}"))
            }
            Ok(command) => drop(conclude(command.run())),
            Err(error) => error.print()?,
        }
    }
    Ok(Status::Done)
}

/// Splits at spaces outside quotes. An expression needs no quotes, and neither do the fields of a
/// bit pattern.
fn words(line: &str, whole_lines: bool) -> Vec<OsString> {
    let is_spaced_pattern = line.len() > 8
        && matches!(line.as_bytes(), [b'0' | b'1', b' ', b'0' | b'1', b'0' | b'1', ..])
        && line.bytes().all(|byte| b"01 ".contains(&byte));
    if is_spaced_pattern || (whole_lines && !line.is_empty() && !line.contains(['\'', '"'])) {
        return vec![line.into()];
    }
    let (mut words, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let (word, after) = match first {
            '\'' | '"' => rest[1..].split_once(first).unwrap_or((&rest[1..], "")),
            _ => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        words.push(word.into());
        rest = after.trim_start();
    }
    words
}
