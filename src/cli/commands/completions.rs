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
        let script = String::from_utf8(script)?;
        let script = if self.shell == Shell::PowerShell { with_values(&script) } else { script };
        write_stdout(script.as_bytes()).map(|()| Status::Done)
    }
}

/// clap's PowerShell script offers options, but not their values. This adds those, just before it
/// filters its offers.
fn with_values(script: &str) -> String {
    const FILTER: &str = "    $completions.Where{";
    let mut cases = String::new();
    for command in arguments::definition().get_subcommands() {
        for option in command.get_arguments().filter(|option| {
            option.get_action().takes_values() && !option.get_possible_values().is_empty()
        }) {
            let values: Vec<String> = option
                .get_possible_values()
                .iter()
                .map(|value| format!("'{}'", value.get_name()))
                .collect();
            let names = [
                option.get_short().map(|short| format!("-{short}")),
                option.get_long().map(|long| format!("--{long}")),
            ];
            for name in names.into_iter().flatten() {
                cases += &format!(
                    "        '{} {name}' {{ {} }}\n",
                    command.get_name(),
                    values.join(", ")
                );
            }
        }
    }
    let values = format!(
        "    $previous = @($commandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursorPosition }})[-1].Extent.Text
    $values = switch (\"$($commandElements[1]) $previous\") {{
{cases}    }}
    if ($values) {{ $completions = @($values | ForEach-Object {{ [CompletionResult]::new($_) }}) }}

{FILTER}"
    );
    script.replacen(FILTER, &values, 1)
}
