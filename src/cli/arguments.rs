//! From the words of a command line to a command.
//!
//! clap has no setting that takes `-inf` as a value and still finds options after it. So the words
//! are sorted first, and the values are moved behind `--`.

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, FromArgMatches, Parser};

use super::commands::Command;
use super::options::Color;
use crate::arith::is_constant;
use crate::format::Spec;
use crate::number::Value;

const EXAMPLES: &str = "\
Examples:
  numbits encode bf16 0.1              what 0.1 becomes, and why
  numbits decode 0x7e                  these bits in every 8-bit format
  numbits arith bf16 '256 + 1'         where a calculation loses precision
  numbits encode e4m3 500 --like all   448 or NaN? Each library's answer
  numbits analyze model.safetensors    which format suits these tensors";

/// The description and the examples come before the usage.
const TEMPLATE: &str = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}";

/// What a number becomes in bf16, fp8, fp4 or int4: exactly, and why
#[derive(Parser)]
#[command(
    name = "numbits",
    version,
    before_help = EXAMPLES,
    max_term_width = 100,
    arg_required_else_help = true
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; auto is on a terminal, unless NO_COLOR is set
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Output"
    )]
    color: Color,
}

pub fn definition() -> clap::Command {
    Arguments::command()
        .help_template(TEMPLATE)
        .mut_subcommands(|command| command.help_template(TEMPLATE))
}

pub fn parse(words: &[OsString]) -> Result<Command, clap::Error> {
    let definition = definition();
    let sorted = sort_words(&definition, words);
    Ok(Arguments::from_arg_matches_mut(&mut definition.try_get_matches_from(sorted)?)?.command)
}

/// Whether a word that starts with one `-` is a value, such as `-1`, `-inf`, `-pi` or `-exp(1)`.
fn is_negative_value(word: &str) -> bool {
    let name: String =
        word[1..].chars().take_while(|c| c.is_ascii_alphabetic() || *c == '_').collect();
    name.is_empty() || word.contains('(') || name.parse::<Value>().is_ok() || is_constant(&name)
}

fn sort_words(definition: &clap::Command, words: &[OsString]) -> Vec<OsString> {
    let Some((at, command)) = words
        .iter()
        .enumerate()
        .skip(1)
        .find_map(|(at, word)| Some((at, definition.find_subcommand(word)?)))
    else {
        return words.to_vec();
    };
    if words[1] == "help" {
        return words.to_vec();
    }
    let options_with_values = || {
        command
            .get_arguments()
            .chain(definition.get_arguments())
            .filter(|arg| arg.get_action().takes_values())
    };
    let (mut options, mut values, mut has_format) = (words[..=at].to_vec(), Vec::new(), false);
    let mut rest = words[at + 1..].iter().cloned();
    while let Some(mut word) = rest.next() {
        let text = word.to_string_lossy().into_owned();
        let (option, lacks_value) = match text.strip_prefix("--") {
            Some("") => break,
            Some(long) if long.starts_with(char::is_alphabetic) => (
                options_with_values().find(|arg| arg.get_long() == long.split('=').next()),
                !long.contains('='),
            ),
            None if text.starts_with('-') && !is_negative_value(&text) => {
                let with_value = |(at, short)| {
                    Some((
                        options_with_values().find(|arg| arg.get_short() == Some(short))?,
                        at + 1 == text.len(),
                    ))
                };
                text.char_indices()
                    .find_map(with_value)
                    .map_or((None, false), |(option, is_last)| (Some(option), is_last))
            }
            _ => {
                values.push(word);
                continue;
            }
        };
        has_format |= option.is_some_and(|option| option.get_id() == "format");
        if let Some(value) = (option.is_some() && lacks_value).then(|| rest.next()).flatten() {
            word.push("=");
            word.push(value);
        }
        options.push(word);
    }
    values.extend(rest);
    if !has_format && values.first().is_some_and(|first| stands_for_format(command, first)) {
        options.push(format!("--format={}", values.remove(0).to_string_lossy()).into());
    }
    options.into_iter().chain((!values.is_empty()).then(|| "--".into())).chain(values).collect()
}

fn stands_for_format(command: &clap::Command, word: &OsString) -> bool {
    let has =
        |id: &str| command.get_arguments().any(|arg| arg.get_id() == id && !arg.is_hide_set());
    let text = word.to_string_lossy();
    let is_file = has("tensor") && Path::new(word).exists();
    has("format")
        && (command.get_positionals().next().is_none()
            || (Spec::is_named_by(&text) && !text.contains('(') && !is_file))
}
