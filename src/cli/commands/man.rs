//! `man`: the manual pages, made from the command definitions.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::{Status, arguments};
use crate::text::quote;

const EXAMPLES: &str = "\
Examples:
  numbits man ~/.local/share/man/man1";

/// Write the manual pages to a folder
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Man {
    /// Where numbits.1 and a page for each command go
    folder: PathBuf,
}

/// A manual page has its examples after the options.
fn with_examples_last(command: clap::Command) -> clap::Command {
    let examples = command.get_before_help().cloned().unwrap_or_default();
    command.after_help(examples).mut_subcommands(with_examples_last)
}

impl Man {
    pub fn run(&self) -> Result<Status> {
        let written = std::fs::create_dir_all(&self.folder).and_then(|()| {
            clap_mangen::generate_to(with_examples_last(arguments::definition()), &self.folder)
        });
        written.with_context(|| {
            format!("cannot write to {}", quote(self.folder.as_os_str().as_encoded_bytes()))
        })?;
        Ok(Status::Done)
    }
}
