//! Options that several commands share, and what they come to.

mod formats;
mod input;
mod output;
mod rounding;
mod tensors;

use std::ffi::OsStr;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
pub use formats::{FormatOptions, Formats};
pub use input::{Input, InputOptions, SplitOptions, radix_parser};
pub use output::{Color, OutputOptions};
pub use rounding::{Choice, RoundOptions, library_names, parse_flags, parse_libraries, parse_mode};
pub use tensors::{TensorOptions, with_progress};

use crate::format::{ScaleRule, names};

/// Takes any text, since lists and parameters are checked later, and offers these words to the
/// shell.
#[derive(Clone)]
pub struct Offering(pub fn() -> Vec<&'static str>);

impl Offering {
    pub const FORMATS: Offering = Offering(|| names::canonical().collect());
    pub const SCALE_RULES: Offering =
        Offering(|| ScaleRule::ALL.map(ScaleRule::name).into_iter().chain(["all"]).collect());
}

impl TypedValueParser for Offering {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0().into_iter().map(PossibleValue::new)))
    }
}

/// Refuses an option that would do nothing, or harm.
pub fn forbid(is_given: bool, message: &'static str) -> Result<()> {
    if is_given { bail!(message) } else { Ok(()) }
}

/// Refuses the first of `options` that was given, with the reason why it would do nothing.
pub fn refuse(options: &[(&str, bool)], reason: &str) -> Result<()> {
    match options.iter().find(|option| option.1) {
        Some((name, _)) => bail!("{name} {reason}"),
        None => Ok(()),
    }
}

/// The items of options that take comma lists and may be repeated.
fn items(lists: &[String]) -> impl Iterator<Item = &str> {
    lists.iter().flat_map(|list| list.split(',')).map(str::trim)
}
