//! `completions`: the completion script for a shell.

use anyhow::Result;
use clap_complete::Shell;

use crate::cli::view::write_stdout;
use crate::cli::{Status, arguments};

const EXAMPLES: &str = "\
Examples:
  source <(numbits completions bash)
  numbits completions zsh > ~/.zfunc/_numbits
  numbits completions fish > ~/.config/fish/completions/numbits.fish
  numbits completions powershell >> $PROFILE";

/// The completion script for a shell
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Completions {
    /// The shell that will load the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut arguments::definition(), "numbits", &mut script);
        write_stdout(&script).map(|()| Status::Done)
    }
}
