//! The commands, one file each.

mod analyze;
mod arith;
mod cast;
mod completions;
mod decode;
mod diff;
mod encode;
mod info;
mod man;
pub mod round_scale;
mod size;
mod table;

use anyhow::Result;

use super::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Encode(encode::Encode),
    Decode(decode::Decode),
    Arith(arith::Arith),
    RoundScale(round_scale::RoundScale),
    Table(table::Table),
    Info(info::Info),
    Size(size::Size),
    Analyze(analyze::Analyze),
    Cast(cast::Cast),
    Diff(diff::Diff),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub(super) fn run(&self) -> Result<Status> {
        match self {
            Command::Encode(command) => command.run(),
            Command::Decode(command) => command.run(),
            Command::Arith(command) => command.run(),
            Command::RoundScale(command) => command.run(),
            Command::Table(command) => command.run(),
            Command::Info(command) => command.run(),
            Command::Size(command) => command.run(),
            Command::Analyze(command) => command.run(),
            Command::Cast(command) => command.run(),
            Command::Diff(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }

    /// What to type, if the command would otherwise wait on a terminal for a stream.
    pub(super) fn interactive_hint(&self) -> Option<&'static str> {
        let (input, values, hint) = match self {
            Command::Encode(command) => (&command.input, &command.values, "a number, such as 0.1"),
            Command::Decode(command) if !command.raw => {
                (&command.input, &command.bits, "a bit pattern, such as 0x3c00")
            }
            Command::Arith(command) if command.op.is_some() => {
                (&command.input, &command.expressions, "the operands, such as 2 3")
            }
            Command::Arith(command) => {
                (&command.input, &command.expressions, "an expression, such as 0.1 + 0.2")
            }
            Command::RoundScale(command) => {
                (&command.input, &command.scales, "a number, such as 3.5")
            }
            Command::Size(command) => {
                (&command.input, &command.counts, "a count or a shape, such as 4096x11008")
            }
            _ => return None,
        };
        input.is_interactive(values).then_some(hint)
    }

    /// Whether a typed line is one argument, spaces and all.
    pub(super) fn takes_whole_lines(&self) -> bool {
        matches!(self, Command::Arith(command) if command.op.is_none())
    }
}
