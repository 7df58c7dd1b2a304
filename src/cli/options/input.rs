//! The options that say where values come from and how they are written.

use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::refuse;
use crate::cli::view::View;
use crate::format::Radix;
use crate::stream::{Batch, Column, MAX_TOKEN, Notation, Syntax};
use crate::text::quote;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct SplitOptions {
    /// Take one column of a CSV or TSV file, by its name or its number from 1
    #[arg(long, value_name = "NAME|NUMBER", help_heading = "Input")]
    pub column: Option<String>,
    /// The character between cells or values, such as , or | or tab
    #[arg(long, value_name = "CHAR", help_heading = "Input")]
    pub delimiter: Option<String>,
    /// Numbers are written 1,5 for one and a half
    #[arg(long, help_heading = "Input")]
    pub decimal_comma: bool,
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputOptions {
    /// Read values from this file, not from standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub split: SplitOptions,
    /// Report each bad value and go on; exit with 2 at the end
    #[arg(long)]
    pub keep_going: bool,
}

pub enum Input {
    Arguments(Batch),
    Stream(Box<dyn Read + Send>, Syntax),
}

pub fn radix_parser() -> impl TypedValueParser<Value = Radix> {
    PossibleValuesParser::new(["2", "10", "16"]).map(|radix| match &*radix {
        "2" => Radix::Binary,
        "10" => Radix::Decimal,
        _ => Radix::Hex,
    })
}

impl SplitOptions {
    pub fn given(&self) -> [(&'static str, bool); 3] {
        [
            ("--column", self.column.is_some()),
            ("--delimiter", self.delimiter.is_some()),
            ("--decimal-comma", self.decimal_comma),
        ]
    }

    pub fn notation(&self) -> Notation {
        Notation { decimal_comma: self.decimal_comma }
    }

    /// A column if one is named, and otherwise a list of values.
    pub fn syntax(&self) -> Result<Syntax> {
        let delimiter = match self.delimiter.as_deref().map(str::as_bytes) {
            None => None,
            Some(b"tab" | b"\\t") => Some(b'\t'),
            Some(&[byte]) if b"\t ,;|:!&~@%=".contains(&byte) => Some(byte),
            Some(text) => bail!(
                "the delimiter {} must be one of tab, space and , ; | : ! & ~ @ % =",
                quote(text)
            ),
        };
        match &self.column {
            Some(column) => Ok(Syntax::Column(Column::new(column, delimiter, self.decimal_comma)?)),
            None if self.decimal_comma && delimiter == Some(b',') => {
                bail!("a comma cannot be both the --delimiter and the --decimal-comma")
            }
            None => Ok(Syntax::values(delimiter, self.decimal_comma)),
        }
    }
}

impl InputOptions {
    /// Whether a person would have to type the values.
    pub fn is_interactive(&self, values: &[String]) -> bool {
        values.is_empty()
            && self.input.is_none()
            && self.split.column.is_none()
            && io::stdin().is_terminal()
    }

    /// The view for these `values` if none is asked for, where each has `results`.
    pub fn default_view(values: &[String], results: usize) -> View {
        match values.len() * results {
            0 => View::Plain,
            1 => View::Card,
            _ => View::Table,
        }
    }

    /// `values` if there are any, in rows of `per_row`, and otherwise a stream.
    pub fn open(&self, values: &[String], per_row: usize, syntax: Syntax) -> Result<Input> {
        if !values.is_empty() {
            let [column, delimiter, _] = self.split.given();
            refuse(
                &[("--input", self.input.is_some()), column, delimiter],
                "is for a stream of values, and they are given as arguments",
            )?;
            if let Some(value) = values.iter().find(|value| value.len() > MAX_TOKEN) {
                bail!("{} is longer than the limit of 1 MiB", quote(value));
            }
            return Ok(Input::Arguments(Batch::of_words(values.iter().map(String::as_str), |i| {
                (i / per_row) as u64 + 1
            })));
        }
        let stream: Box<dyn Read + Send> =
            match self.input.as_ref().filter(|path| path.as_os_str() != "-") {
                Some(path) => Box::new(std::fs::File::open(path).with_context(|| {
                    format!("cannot read {}", quote(path.as_os_str().as_encoded_bytes()))
                })?),
                None => Box::new(io::stdin()),
            };
        Ok(Input::Stream(stream, syntax))
    }
}
