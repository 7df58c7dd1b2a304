//! `encode`: what does this number become?

pub mod check;
pub mod jobs;
mod tiles;

use anyhow::{Result, bail};

use self::check::EncodeCandidates;
use self::jobs::{Encoder, Together};
use crate::cli::Status;
use crate::cli::check::{Check, verdict_layout};
use crate::cli::conversion::{self};
use crate::cli::job::{self};
use crate::cli::options::{
    FormatOptions, Formats, InputOptions, OutputOptions, RoundOptions, forbid, radix_parser, refuse,
};
use crate::cli::tile::suits;
use crate::cli::values::Literals;
use crate::cli::view::{Field, FieldSet, Layout, Printer, View};
use crate::format::{Packing, Radix, names};

const EXAMPLES: &str = "\
Examples:
  numbits encode bf16 0.1                   the bits, the neighbours, the error
  numbits encode 0.1                        the common formats side by side
  numbits encode e4m3 500 --like all        what each library gives, and why
  numbits encode f16 -r all 2049            every rounding mode
  numbits encode mxfp4 0.3 -1.2 7           a block with its scale
  numbits encode e4m3fn < weights.txt       one code a line, for a pipeline
  numbits encode bf16 -r all --check < log  which mode a device follows";

/// What does this number become?
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Encode {
    /// Numbers such as 0.1, -inf, 0x1.8p3, 1/3 or '1+2^-11'. Without any, standard input
    #[arg(value_name = "VALUE")]
    pub values: Vec<String>,
    #[command(flatten)]
    formats: FormatOptions,
    /// For 1-, 2- and 4-bit formats: one byte a line, with the first value in the low bits
    #[arg(long, conflicts_with_all = ["raw", "check", "explain"])]
    packed: bool,
    /// Write the codes as binary data
    #[arg(long, conflicts_with = "check")]
    raw: bool,
    /// With --packed or --raw: the first value goes in a byte's high bits
    #[arg(long)]
    high_first: bool,
    /// With --raw: the high byte comes first
    #[arg(long)]
    big_endian: bool,
    /// Each line is a value and the bits that something else gave: say which rule explains them
    #[arg(long)]
    check: bool,
    /// With --check: how to read bits that have no prefix
    #[arg(long, value_parser = radix_parser())]
    radix: Option<Radix>,
    #[command(flatten)]
    rounding: RoundOptions,
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Encode {
    pub fn run(&self) -> Result<Status> {
        self.rounding.refuse_daz()?;
        forbid(self.big_endian && !self.raw, "--big-endian needs --raw")?;
        forbid(self.radix.is_some() && !self.check, "--radix is for the bits of --check")?;
        let formats = self.formats.resolve(names::COMMON)?;
        let targets = self.rounding.targets(&formats)?;
        let shifts = formats.has_blocks() || self.packed || self.raw;
        forbid(
            self.input.keep_going && shifts,
            "--keep-going does not go with blocks, --packed or --raw, where a gap would shift later values",
        )?;
        let literals = Literals {
            notation: self.input.split.notation(),
            bits_cure: "read bits with `numbits decode`",
        };
        let mut encoder = Encoder {
            wanted: None,
            targets,
            literals,
            implicit: formats.implicit,
            packing: self.packing(&formats)?,
            raw: self.raw,
        };
        let input = self.input.open(
            &self.values,
            if self.check { 2 } else { 1 },
            self.input.split.syntax()?,
        )?;
        let (fail_on, keep_going) = (self.rounding.fail_on()?, self.input.keep_going);
        if self.check {
            forbid(
                self.input.split.column.is_some(),
                "--column gives one value a line, and --check needs two",
            )?;
            let candidates = EncodeCandidates::new(encoder, &formats, self.radix)?;
            return job::run(
                &Check::new(candidates),
                input,
                &Printer::new(verdict_layout(&self.output)?, fail_on),
                keep_going,
            );
        }
        if encoder.packing.is_some() && encoder.targets.len() > 1 {
            bail!("--packed and --raw write one stream of bytes; pick one mode or library");
        }
        let printer = Printer::new(self.layout(&formats, &encoder)?, fail_on);
        encoder.wanted = printer
            .wanted_of_kernels()
            .filter(|_| encoder.targets.iter().all(|target| suits(target.format())));
        match encoder.packing.is_some_and(|packing| packing.lanes > 1)
            || formats.has_blocks()
            || printer.layout.is_open
        {
            true => job::run(&Together(encoder), input, &printer, keep_going),
            false => job::run(&encoder, input, &printer, keep_going),
        }
    }

    fn packing(&self, formats: &Formats) -> Result<Option<Packing>> {
        if !self.packed && !self.raw {
            return forbid(self.high_first, "--high-first needs --packed or --raw").map(|()| None);
        }
        let spec = formats.only(if self.raw { "--raw" } else { "--packed" })?;
        let packing = Packing::of(&spec.element).in_order(self.high_first, self.big_endian);
        let needs_lanes = [("--packed", self.packed), ("--high-first", self.high_first)]
            .map(|(name, given)| (name, given && packing.lanes == 1));
        refuse(
            &needs_lanes,
            &format!(
                "is for formats of 1, 2 or 4 bits, and {} has {}",
                spec.name(),
                spec.element.width()
            ),
        )?;
        forbid(
            self.raw && spec.block.is_some(),
            "--raw has no layout for a block format's scales; use --packed or --fields scale_bits,bits",
        )?;
        refuse(
            &self.output.given().map(|(name, given)| (name, given && self.raw)),
            "is a view of text, and --raw writes binary data",
        )?;
        Ok(Some(packing))
    }

    fn layout(&self, formats: &Formats, encoder: &Encoder) -> Result<Layout> {
        let blocks = formats.has_blocks();
        let fields = match self.packed {
            true => {
                let all = FieldSet::those(&[
                    (Field::Line, true),
                    (Field::Format, true),
                    (Field::ScaleBits, blocks),
                    (Field::Bits, true),
                    (Field::Hex, true),
                    (Field::Binary, true),
                    (Field::Flags, true),
                ]);
                FieldSet { table: all.clone(), all, extra: Vec::new(), plain: vec![Field::Code] }
            }
            false => rounded_fields(self.values.len() != 1, formats, &self.rounding),
        };
        let default = if encoder.packing.is_some() {
            View::Plain
        } else {
            InputOptions::default_view(&self.values, encoder.targets.len())
        };
        let mut layout = self.output.layout(default, &fields)?;
        formats.suit(&layout)?;
        // Blocks and libraries have cards that show several results at once.
        let compares_libraries = !self.rounding.like.is_empty()
            && encoder.targets.len() > formats.specs.len()
            && !formats.implicit;
        let shows_blocks = formats.specs.iter().all(|spec| spec.block.is_some())
            && self.output.fields.is_empty()
            && !self.packed;
        layout.is_open = (shows_blocks && matches!(layout.view, View::Card | View::Table))
            || (layout.is_open && compares_libraries && !blocks);
        layout.view = if layout.is_open { View::Card } else { layout.view };
        Ok(layout)
    }
}

/// The fields of a rounded value. A table leaves out what is the same in every row.
pub fn rounded_fields(
    several_inputs: bool,
    formats: &Formats,
    rounding: &RoundOptions,
) -> FieldSet {
    let (blocks, like) = (formats.has_blocks(), !rounding.like.is_empty());
    let table = FieldSet::those(&[
        (Field::Input, several_inputs),
        (Field::Format, formats.specs.len() > 1 || !(like || rounding.has_several_modes())),
        (Field::Round, rounding.has_several_modes()),
        (Field::Like, like),
        (Field::ScaleBits, blocks),
        (Field::Bits, true),
        (Field::Value, true),
        (Field::RelError, true),
        (Field::Flags, true),
    ]);
    FieldSet {
        all: conversion::fields(true, blocks),
        extra: vec![Field::Meaning],
        plain: vec![Field::Code],
        table,
    }
}
