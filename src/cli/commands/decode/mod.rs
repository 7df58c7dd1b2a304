//! `decode`: what do these bits mean?

pub mod job;

use anyhow::{Result, bail};

use self::job::{Decoder, Reading, Words};
use crate::cli::Status;
use crate::cli::commands::encode::rounded_fields;
use crate::cli::conversion::{self};
use crate::cli::job::run;
use crate::cli::options::{
    FormatOptions, Formats, InputOptions, Offering, OutputOptions, RoundOptions, forbid,
    radix_parser, refuse,
};
use crate::cli::view::{Field, FieldSet, Printer, View};
use crate::convert::Rounding;
use crate::format::{Packing, Pattern, Radix, Spec, names};
use crate::scale::Target;
use crate::stream::Syntax;

const EXAMPLES: &str = "\
Examples:
  numbits decode bf16 0x3dcd                the fields and the exact value
  numbits decode 0x80                       every format of that width
  numbits decode bf16 --packed 0xbf803fc0   the lanes of a register
  numbits decode e2m1 --packed 0x72 0xe9    fp4 values, two to a byte
  numbits decode f16 --raw < data.bin       binary data
  numbits decode f32 0x3e89ccd5 --to bf16   convert the value";

/// What do these bits mean?
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Decode {
    /// Patterns such as 0x3c00, 0b0_01111_0000000000 or "16'h3C00"; for a block format, 0x7f:0x3.
    /// Without any, standard input
    #[arg(value_name = "BITS")]
    pub bits: Vec<String>,
    #[command(flatten)]
    formats: FormatOptions,
    /// How to read digits that have no prefix
    #[arg(long, value_parser = radix_parser())]
    radix: Option<Radix>,
    /// Split each word into lanes, lowest first
    #[arg(long)]
    packed: bool,
    /// Read binary data
    #[arg(long, conflicts_with_all = ["bits", "packed", "radix", "column", "delimiter"])]
    pub raw: bool,
    /// With --packed or --raw: the highest lane comes first
    #[arg(long)]
    high_first: bool,
    /// With --raw: the high byte comes first
    #[arg(long)]
    big_endian: bool,
    /// Convert each value to this format; the rounding options apply to that
    #[arg(
        long,
        value_name = "FORMATS",
        value_parser = Offering::FORMATS,
        hide_possible_values = true
    )]
    to: Vec<String>,
    #[command(flatten)]
    rounding: RoundOptions,
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Decode {
    pub fn run(&self) -> Result<Status> {
        self.rounding.refuse_daz()?;
        forbid(
            self.big_endian && !self.raw,
            "--big-endian needs --raw; --high-first reverses the lanes of --packed",
        )?;
        forbid(
            self.input.split.decimal_comma,
            "--decimal-comma is for numbers, and decode reads bit patterns",
        )?;
        forbid(
            self.input.keep_going && (self.packed || self.raw),
            "--keep-going does not go with --packed or --raw, where a gap would shift later values",
        )?;
        let formats = self.formats.resolve("")?;
        forbid(
            self.input.keep_going && formats.has_blocks(),
            "--keep-going does not go with blocks, where a gap would shift later values",
        )?;
        let to = (!self.to.is_empty())
            .then(|| {
                FormatOptions { format: self.to.clone(), ..FormatOptions::default() }.resolve("")
            })
            .transpose()?;
        let decoder = Decoder {
            readings: self.readings(&formats, to.as_ref())?,
            by_width: formats.implicit,
            radix: self.radix,
            words: self.words(&formats)?,
        };

        let several = self.bits.len() != 1 || self.packed;
        let fields = to.as_ref().map_or_else(
            || self.fields(several, &formats),
            |to| rounded_fields(several, to, &self.rounding),
        );
        let picked = |text: &String| {
            Pattern::parse(text.as_bytes(), self.radix)
                .and_then(|pattern| pattern.formats())
                .map_or(1, |formats| formats.len())
        };
        let results = if formats.implicit {
            self.bits.first().map_or(1, picked)
        } else {
            decoder.readings.len() + usize::from(self.packed)
        };
        let layout =
            self.output.layout(InputOptions::default_view(&self.bits, results), &fields)?;
        if layout.view == View::Plain {
            [Some(&formats), to.as_ref()]
                .into_iter()
                .flatten()
                .filter(|formats| !formats.implicit)
                .try_for_each(Formats::require_named_one_by_one)?;
        }
        let syntax = if let Words::Raw(packing) = decoder.words {
            Syntax::raw(packing.bytes)
        } else {
            self.input.split.syntax()?
        };
        run(
            &decoder,
            self.input.open(&self.bits, 1, syntax)?,
            &Printer::new(layout, self.rounding.fail_on()?),
            self.input.keep_going,
        )
    }

    fn fields(&self, several_inputs: bool, formats: &Formats) -> FieldSet {
        let (blocks, narrow) =
            (formats.has_blocks(), formats.specs.iter().all(|spec| spec.element.width() <= 16));
        let compares = formats.implicit || formats.specs.len() > 1;
        let table = FieldSet::those(&[
            (Field::Input, several_inputs && (self.packed || compares) && !self.raw),
            (Field::Format, true),
            (Field::Like, !self.rounding.like.is_empty()),
            (Field::ScaleBits, blocks),
            (Field::Bits, !compares || self.packed),
            (
                Field::Binary,
                narrow
                    && self
                        .bits
                        .iter()
                        .all(|text| self.packed || text.len() <= 6 || !formats.implicit),
            ),
            (Field::Value, true),
            (Field::Class, !compares),
            (Field::Meaning, compares),
        ]);
        FieldSet {
            all: conversion::fields(false, blocks),
            extra: vec![Field::Meaning],
            plain: vec![Field::Value],
            table,
        }
    }

    fn readings(&self, formats: &Formats, to: Option<&Formats>) -> Result<Vec<Reading>> {
        let Some(to) = to else {
            refuse(&self.rounding.given(), "is for rounding, which decode does only with --to")?;
            forbid(
                formats.implicit && !self.rounding.like.is_empty(),
                "--like needs a format; name one with -f",
            )?;
            let sources = match formats.implicit {
                true => names::built_in()
                    .iter()
                    .cloned()
                    .map(|format| Ok(Target::new(&format.into(), &Rounding::default())?))
                    .collect::<Result<_>>()?,
                false => self.rounding.targets(formats)?,
            };
            return Ok(sources.into_iter().map(|source| Reading { source, to: None }).collect());
        };
        let source = formats.only("--to")?;
        source.require_fixed_scale()?;
        if let Some(spec) = to.specs.iter().find(|spec| spec.block.is_some()) {
            bail!(
                "--to takes scalar formats; for blocks, use `numbits decode | numbits encode -f {spec}`"
            );
        }
        // A library that decodes to f32 has nothing left to cast.
        let only_decodes = !self.rounding.like.is_empty()
            && to.specs.iter().all(|spec| spec.element.is("f32") || spec.element.is("f64"));
        let mut readings = Vec::new();
        for (spec, rounding) in self.rounding.choices(if only_decodes { formats } else { to })? {
            let like = rounding.like.filter(|library| library.rule(source).is_ok());
            let (specs, rounding): (&[Spec], _) = if only_decodes {
                (&to.specs, Rounding { like: None, ..rounding })
            } else {
                (std::slice::from_ref(&spec), rounding)
            };
            for spec in specs {
                spec.require_fixed_scale()?;
                readings.push(Reading {
                    source: Target::new(source, &Rounding { like, ..Rounding::default() })?,
                    to: Some(Target::new(spec, &rounding)?),
                });
            }
        }
        Ok(readings)
    }

    fn words(&self, formats: &Formats) -> Result<Words> {
        if !self.packed && !self.raw {
            return forbid(self.high_first, "--high-first needs --packed or --raw")
                .map(|()| Words::Single);
        }
        let name = if self.raw { "--raw" } else { "--packed" };
        let size =
            |spec: &Spec| (spec.element.width(), spec.element.storage_bits(), spec.block.is_some());
        let Some(spec) = formats
            .specs
            .first()
            .filter(|first| formats.specs.iter().all(|spec| size(spec) == size(first)))
        else {
            bail!("{name} needs one format, or several of one width; name it with -f");
        };
        if self.packed {
            return Ok(Words::Packed { high_first: self.high_first });
        }
        let packing = Packing::of(&spec.element).in_order(self.high_first, self.big_endian);
        refuse(
            &[("--raw", spec.block.is_some())],
            &format!(
                "has no layout for a block format's scales; read the elements with -f {}",
                spec.element.name
            ),
        )?;
        forbid(
            self.high_first && packing.lanes == 1,
            "--high-first is for formats of 1, 2 or 4 bits; --big-endian reverses bytes",
        )?;
        Ok(Words::Raw(packing))
    }
}
