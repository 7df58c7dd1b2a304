//! The options that say how to read tensor files, and the progress bar for long work on them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::{Offering, SplitOptions, forbid, refuse};
use crate::format::Format;
use crate::tensor::{OpenOptions, Progress, TensorFile};
use crate::text::quote;

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct TensorOptions {
    /// The format of a raw file, of an array that records none, or of the bits in integer tensors
    #[arg(
        long,
        value_name = "FORMAT",
        value_parser = Offering::FORMATS,
        hide_possible_values = true
    )]
    pub from: Option<String>,
    /// Only the tensors whose names match, such as '*.attn.*'; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub tensor: Vec<String>,
    /// A raw file is big-endian
    #[arg(long)]
    pub big_endian: bool,
    #[command(flatten)]
    pub split: SplitOptions,
}

impl TensorOptions {
    pub fn given(&self) -> Vec<(&'static str, bool)> {
        [
            [
                ("--from", self.from.is_some()),
                ("--tensor", !self.tensor.is_empty()),
                ("--big-endian", self.big_endian),
            ],
            self.split.given(),
        ]
        .concat()
    }

    /// Opens every file. `fallback` is the format of those that record none, unless `--from` names
    /// one.
    pub fn open(&self, paths: &[PathBuf], fallback: Option<&Format>) -> Result<Vec<TensorFile>> {
        let pattern = |text: &String| {
            glob::Pattern::new(text).with_context(|| format!("--tensor {}", quote(text)))
        };
        let options = OpenOptions {
            from: self.from.as_deref().map(str::parse).transpose()?,
            fallback: fallback.cloned(),
            big_endian: self.big_endian,
            patterns: self.tensor.iter().map(pattern).collect::<Result<_>>()?,
            syntax: self.split.syntax()?,
            notation: self.split.notation(),
        };
        let files = paths
            .iter()
            .map(|path| TensorFile::open(path, &options))
            .collect::<Result<Vec<_>, _>>()?;
        let none = |test: fn(&TensorFile) -> bool| !files.iter().any(test);
        forbid(
            self.from.is_some() && none(|file| file.uses_from),
            "--from fits no tensor here: each records its own format, or is an integer of another size",
        )?;
        forbid(
            self.big_endian && none(|file| file.is_raw),
            "--big-endian is for raw files; the others record their byte order",
        )?;
        refuse(
            &self.split.given().map(|(name, given)| (name, given && none(|file| file.is_text))),
            "is for text files",
        )?;
        Ok(files)
    }
}

/// Runs `work` on `total` elements, with a bar on standard error if that is a terminal and the work
/// is long.
pub fn with_progress<T>(total: u64, work: impl FnOnce(Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3} %  {eta} left")
        .expect("a valid template");
    let bar =
        ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden()).with_style(style);
    let shown = std::sync::Once::new();
    let result = work(&|done| {
        if bar.elapsed() > PATIENCE {
            shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(done);
    });
    bar.finish_and_clear();
    result
}
