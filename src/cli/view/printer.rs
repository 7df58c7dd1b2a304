//! Where all threads' output meets: standard output, or the rows of a table.

use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};

use super::{Field, Layout, Sink, View, table};
use crate::cli::Status;
use crate::convert::{Flags, Wanted};
use crate::stream::pipeline::lock;

pub fn write_stdout(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context("cannot write the output")
}

/// A line on standard error. If that is closed, there is nobody to tell.
pub fn warn(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// The verdict of `--fail-on`.
pub fn fail_if_raised(raised: Flags, fail_on: Flags) -> Status {
    if !raised.intersects(fail_on) {
        return Status::Done;
    }
    warn(format_args!("numbits: a result raised {}", raised.among(fail_on)));
    Status::CheckFailed
}

#[derive(Default)]
struct State {
    started: bool,
    /// A table's cells, between tabs and newlines.
    cells: Vec<u8>,
    rows: usize,
    raised: Flags,
    saw_fault: bool,
}

pub struct Printer {
    pub layout: Layout,
    fail_on: Flags,
    state: Mutex<State>,
}

impl Printer {
    pub fn new(layout: Layout, fail_on: Flags) -> Printer {
        Printer { layout, fail_on, state: Mutex::default() }
    }

    /// Prints all that `fill` makes.
    pub fn print(self, fill: impl FnOnce(&mut Sink, &Printer) -> Result<()>) -> Result<Status> {
        let mut sink = Sink::new(&self.layout);
        let filled = fill(&mut sink, &self);
        let flushed = self.flush(&mut sink);
        let status = self.finish();
        filled.and(flushed).and(status)
    }

    /// Which flags the results must have right, if they can come from a vector kernel at all.
    pub fn wanted_of_kernels(&self) -> Option<Wanted> {
        let wants_flags = self.fail_on != Flags::NONE || self.layout.shows_any(&[Field::Flags]);
        let needs_exact_input = self.layout.view == View::Card
            || self.layout.shows_errors()
            || self.layout.shows_any(&[Field::Events]);
        (!needs_exact_input).then_some(if wants_flags { Wanted::All } else { Wanted::Codes })
    }

    pub fn flush_when_full(&self, sink: &mut Sink) -> Result<()> {
        if sink.is_full() { self.flush(sink) } else { Ok(()) }
    }

    /// Takes a sink's output. The caller keeps the order.
    pub fn flush(&self, sink: &mut Sink) -> Result<()> {
        let mut state = lock(&self.state);
        state.raised |= sink.raised;
        let first = !state.started && (!sink.out.is_empty() || self.layout.view == View::Csv);
        state.started |= first;
        let written = match self.layout.view {
            View::Table => state.add_rows(&sink.out),
            // Each card starts with a blank line.
            View::Card => write_stdout(&sink.out[usize::from(first)..]),
            View::Csv if first => {
                let header = self
                    .layout
                    .fields
                    .iter()
                    .map(|field| field.name())
                    .collect::<Vec<_>>()
                    .join(",");
                write_stdout(&[header.as_bytes(), b"\n", &sink.out].concat())
            }
            _ => write_stdout(&sink.out),
        };
        sink.out.clear();
        written
    }

    /// Reports a fault that does not end the run, but sets its status.
    pub fn report(&self, fault: &anyhow::Error) {
        warn(format_args!("numbits: {fault}"));
        lock(&self.state).saw_fault = true;
    }

    /// Prints what has waited for the end.
    pub fn finish(&self) -> Result<Status> {
        let mut state = lock(&self.state);
        let cells = std::mem::take(&mut state.cells);
        if !cells.is_empty() {
            write_stdout(&table::of_fields(&self.layout, &String::from_utf8_lossy(&cells)))?;
        }
        Ok(fail_if_raised(state.raised, self.fail_on).max(if state.saw_fault {
            Status::BadInput
        } else {
            Status::Done
        }))
    }
}

impl State {
    fn add_rows(&mut self, rows: &[u8]) -> Result<()> {
        for row in rows.split_inclusive(|&byte| byte == b'\n') {
            if self.rows == table::MAX_ROWS || self.cells.len() > table::MAX_BYTES {
                bail!(
                    "a table holds at most {} rows and 12 MiB; for more, use --csv, --json or \
                     --plain",
                    table::MAX_ROWS
                );
            }
            self.cells.extend_from_slice(row);
            self.rows += 1;
        }
        Ok(())
    }
}
