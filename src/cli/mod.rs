//! The command line: arguments, views, and one file for each command.

mod arguments;
mod cards;
mod check;
mod commands;
mod conversion;
mod interactive;
mod job;
mod options;
mod tile;
mod values;
mod view;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use anyhow::Result;
use view::warn;

/// How a command ended, unless it ended in an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
}

/// Runs the program with the process's own arguments and streams.
pub fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let command = arguments::parse(&arguments).unwrap_or_else(|error| error.exit());
    let status = match command.interactive_hint() {
        Some(hint) => interactive::converse(&arguments, hint, command.takes_whole_lines()),
        None => command.run(),
    };
    ExitCode::from(conclude(status) as u8)
}

/// Reports an error, if there is one. A reader that has gone away is no error.
fn conclude(result: Result<Status>) -> Status {
    result.unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::Done;
        }
        warn(format_args!("numbits: {error:#}"));
        Status::BadInput
    })
}
