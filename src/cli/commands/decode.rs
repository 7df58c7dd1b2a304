//! `decode`: what do these bits mean?

use std::sync::LazyLock;

use anyhow::{Result, bail};

use super::encode::{no_nan, rounded_fields};
use crate::cli::Status;
use crate::cli::conversion::{self, Conversion, Origin, Subject};
use crate::cli::job::{self, Fault, Group, Job};
use crate::cli::options::{
    FormatOptions, Formats, InputOptions, Offering, OutputOptions, RoundOptions, radix_parser,
    refuse,
};
use crate::cli::tile::suits;
use crate::cli::values::{bad_pattern, code};
use crate::cli::view::{Field, FieldSet, Printer, Sink, View};
use crate::convert::{Encoded, Flags, Position, Rounding, TILE};
use crate::format::{Format, Packing, Pattern, Radix, Spec, low_bits, names};
use crate::scale::Target;
use crate::stream::{Syntax, Token};
use crate::text::{list, quote};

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
    /// Patterns such as 0x3c00, 0b0_01111_0000000000 or "16'h3C00"; for a block format, 0x7f:0x3. Without any, standard input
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
    #[arg(long, requires = "raw")]
    big_endian: bool,
    /// Convert each value to this format; the rounding options apply to that
    #[arg(long, value_name = "FORMATS", value_parser = Offering(|| names::canonical().collect()), hide_possible_values = true)]
    to: Vec<String>,
    #[command(flatten)]
    rounding: RoundOptions,
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
}

/// How a token holds its codes.
#[derive(Clone, Copy)]
enum Words {
    Single,
    Packed { high_first: bool },
    Raw(Packing),
}

/// One way to read a code and, with `--to`, to convert its value.
struct Reading {
    source: Target,
    to: Option<Target>,
}

struct Decoder {
    readings: Vec<Reading>,
    /// Whether each pattern picks its own formats from the readings.
    by_width: bool,
    radix: Option<Radix>,
    words: Words,
}

impl Decode {
    pub fn run(&self) -> Result<Status> {
        self.rounding.refuse_daz()?;
        refuse(
            &[("--decimal-comma", self.input.split.decimal_comma)],
            "is for numbers, and decode reads bit patterns",
        )?;
        refuse(
            &[("--keep-going", self.input.keep_going && (self.packed || self.raw))],
            "does not go with --packed or --raw, where a gap would shift later values",
        )?;
        let formats = self.formats.resolve("")?;
        refuse(
            &[("--keep-going", self.input.keep_going && formats.has_blocks())],
            "does not go with blocks, where a gap would shift later values",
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
        job::run(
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
            refuse(
                &[("--like", formats.implicit && !self.rounding.like.is_empty())],
                "needs a format; name one with -f",
            )?;
            let sources = match formats.implicit {
                true => names::built_in()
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
            return refuse(&[("--high-first", self.high_first)], "needs --packed or --raw")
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
        refuse(
            &[("--high-first", self.high_first && packing.lanes == 1)],
            "is for formats of 1, 2 or 4 bits; --big-endian reverses bytes",
        )?;
        Ok(Words::Raw(packing))
    }
}

/// The scale of `0x7f:0x3`, and the text of its element.
#[inline(always)]
pub(super) fn split_scale<'a>(
    group: &Group<'a>,
    token: Token,
    radix: Option<Radix>,
) -> Result<(u8, &'a [u8]), Fault> {
    static BYTE: LazyLock<Format> = LazyLock::new(|| Format::named("uint8"));
    let text = group.text(token)?;
    match text.iter().position(|&byte| byte == b':') {
        Some(colon) => {
            Ok((code(group, token, &text[..colon], radix, &BYTE)? as u8, &text[colon + 1..]))
        }
        None => Err(Fault::new(
            token,
            format_args!(
                "{} has no scale; a block format's code is SCALE:ELEMENT, as in 0x7f:0x3",
                quote(text)
            ),
        )),
    }
}

/// A code's place in the input.
#[derive(Clone, Copy)]
struct Place<'a> {
    token: Token,
    origin: Origin<'a>,
    scale: u8,
    lane: usize,
    lanes: usize,
}

impl Decoder {
    fn emit(
        &self,
        group: &Group,
        place: Place,
        id: usize,
        code: u128,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let Reading { source, to } = &self.readings[id];
        let index = group.index * place.lanes as u64 + place.lane as u64;
        let Some(target) = to else {
            let block = (place.scale, index >> source.block_len().trailing_zeros());
            sink.record(&Conversion {
                block,
                ..Conversion::of_code(Subject::of(source, id), place.origin, code)
            });
            return Ok(());
        };
        let (value, plan) = (source.decode(place.scale, code), target.plan());
        let Encoded { code, flags } = plan.convert(&value, plan.random(Position::at(index)));
        if flags.intersects(Flags::NO_NAN) {
            return Err(no_nan(group, place.token, target));
        }
        sink.raised |= flags;
        sink.record(&Conversion {
            input: Some(&value),
            flags,
            ..Conversion::of_code(Subject::of(target, id), place.origin, code)
        });
        Ok(())
    }

    fn emit_lanes(
        &self,
        group: &Group,
        place: Place,
        lanes: impl ExactSizeIterator<Item = u128>,
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let count = lanes.len();
        for (lane, code) in lanes.enumerate() {
            (0..self.readings.len()).try_for_each(|id| {
                self.emit(group, Place { lane, lanes: count, ..place }, id, code, sink)
            })?;
            sink.end_value();
        }
        Ok(())
    }

    fn answer_by_width(&self, group: &Group, place: Place, sink: &mut Sink) -> Result<(), Fault> {
        let (token, text) = (place.token, place.origin.text);
        let formats = Pattern::parse(text, self.radix)
            .and_then(|pattern| pattern.formats())
            .map_err(|error| bad_pattern(group, token, error))?;
        if sink.layout.view == View::Plain && formats.len() > 1 {
            let names = list(formats.iter().map(|format| &format.name));
            return Err(Fault::new(
                token,
                format_args!(
                    "the plain view has no labels, so name a format with -f; {} fits {names}",
                    quote(text)
                ),
            ));
        }
        for (id, reading) in self
            .readings
            .iter()
            .enumerate()
            .filter(|(_, reading)| formats.contains(reading.source.format()))
        {
            self.emit(
                group,
                place,
                id,
                code(group, token, text, self.radix, reading.source.format())?,
                sink,
            )?;
        }
        sink.end_value();
        Ok(())
    }
}

impl Job for Decoder {
    type Scratch = Vec<u128>;

    /// Gathers the codes first, so that writing them is one tight loop.
    fn answer_many(&self, many: Group, lanes: &mut Vec<u128>, sink: &mut Sink) -> usize {
        let [Reading { source, to: None }] = &self.readings[..] else { return 0 };
        let (format, has_blocks) = (source.format(), source.blocks().is_some());
        let width = format.width();
        if !suits(format)
            || sink.layout.view == View::Card
            || sink.layout.shows_any(&[Field::Input, Field::Line, Field::Block])
        {
            return 0;
        }
        let mut keys = Vec::with_capacity(2 * TILE);
        let mut gather = |token: Token| {
            let (scale, text) = if has_blocks {
                split_scale(&many, token, self.radix).ok()?
            } else {
                (0, many.batch.text_of(token).ok()?)
            };
            let key = |code: u128| u32::from(scale).wrapping_shl(width) | code as u32;
            match self.words {
                _ if keys.len() >= TILE => return None,
                Words::Single => keys.push(key(Pattern::read(text, self.radix, format).ok()?)),
                Words::Packed { high_first } => {
                    Pattern::read_lanes(text, self.radix, format, high_first, lanes).ok()?;
                    keys.extend(lanes.iter().map(|&code| key(code)));
                }
                Words::Raw(packing) => {
                    let word =
                        Some(packing.read(text)).filter(|&word| !packing.has_stray_bits(word))?;
                    keys.extend((0..packing.lanes).map(|lane| key(packing.code(word, lane))));
                }
            }
            Some(())
        };
        let answered = many.tokens.iter().take_while(|&&token| gather(token).is_some()).count();
        sink.lines(&keys, width + if has_blocks { 8 } else { 0 }, |at| Conversion {
            block: (keys[at].unbounded_shr(width) as u8, 0),
            ..Conversion::of_code(
                Subject::of(source, 0),
                Origin::default(),
                u128::from(keys[at]) & low_bits(width),
            )
        });
        answered
    }

    fn answer(&self, group: Group, lanes: &mut Vec<u128>, sink: &mut Sink) -> Result<(), Fault> {
        let token = group.tokens[0];
        let text = group.text(token)?;
        let place =
            Place { token, origin: Origin { text, line: token.line }, scale: 0, lane: 0, lanes: 1 };
        let element = |source: &Target| {
            if source.blocks().is_some() {
                split_scale(&group, token, self.radix)
            } else {
                Ok((0, text))
            }
        };
        let first = &self.readings[0].source;
        match self.words {
            Words::Single if self.by_width => self.answer_by_width(&group, place, sink),
            Words::Single => {
                for (id, Reading { source, .. }) in self.readings.iter().enumerate() {
                    let (scale, text) = element(source)?;
                    self.emit(
                        &group,
                        Place { scale, ..place },
                        id,
                        code(&group, token, text, self.radix, source.format())?,
                        sink,
                    )?;
                }
                sink.end_value();
                Ok(())
            }
            Words::Packed { high_first } => {
                let (scale, text) = element(first)?;
                Pattern::read_lanes(text, self.radix, first.format(), high_first, lanes)
                    .map_err(|error| bad_pattern(&group, token, error))?;
                self.emit_lanes(&group, Place { scale, ..place }, lanes.iter().copied(), sink)
            }
            Words::Raw(packing) => {
                let word = packing.read(text);
                if packing.has_stray_bits(word) {
                    let format = first.format();
                    return Err(Fault::new(
                        token,
                        format_args!(
                            "'{word:#x}' has bits set outside the {} of {format}; check the format and the byte order",
                            format.width()
                        ),
                    ));
                }
                let place = Place { origin: Origin { text: b"", ..place.origin }, ..place };
                self.emit_lanes(
                    &group,
                    place,
                    (0..packing.lanes).map(|lane| packing.code(word, lane)),
                    sink,
                )
            }
        }
    }
}
