//! `round-scale`: which power of two does this scale become, and which scale fits this amax?

pub mod record;

use anyhow::{Result, bail};

use self::record::Rounded;
use crate::cli::Status;
use crate::cli::conversion::Origin;
use crate::cli::job::{self, Fault, Group, Job};
use crate::cli::options::{
    FormatOptions, InputOptions, Offering, OutputOptions, forbid, library_names, parse_flags,
    parse_libraries, parse_mode,
};
use crate::cli::tile::{Column, TileResults, suits};
use crate::cli::values::Literals;
use crate::cli::view::{Field, FieldSet, Printer, Sink, View};
use crate::convert::{Encoded, Plan, Position, TILE, Wanted};
use crate::format::Format;
use crate::round::Mode;
use crate::scale::power::{Fit, PowerRule, torchao};
use crate::stream::Token;
use crate::text::quote;

const EXAMPLES: &str = "\
Examples:
  numbits round-scale 7.9999995                 the power of two below it
  numbits round-scale -r up 3.5                 the one above
  numbits round-scale --for e4m3fn 150          the scale that fits amax 150
  numbits round-scale --for mxfp8 500           an MX scale under all four rules
  numbits round-scale --like torchao 7.9999995  torchao's f32 formula";

/// Which power of two does this scale become? Which scale fits this amax?
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct RoundScale {
    /// Scales or, with --for, amaxes. Without any, standard input
    #[arg(value_name = "SCALE")]
    pub scales: Vec<String>,
    /// down (default), up or nearest; a list, or all
    #[arg(
        short,
        long,
        value_name = "MODES",
        value_delimiter = ',',
        conflicts_with_all = ["target", "like"],
        value_parser = Offering(|| vec!["down", "up", "nearest", "all"]),
        hide_possible_values = true
    )]
    round: Vec<String>,
    /// The float format that the input is read as
    #[arg(
        long,
        value_name = "FORMAT",
        default_value = "f32",
        value_parser = Offering::FORMATS,
        hide_possible_values = true
    )]
    from: String,
    /// The values are amaxes: give the power-of-two scale to use with these formats
    #[arg(
        long = "for",
        value_name = "FORMATS",
        value_parser = Offering::FORMATS,
        hide_possible_values = true
    )]
    target: Vec<String>,
    /// With an MX format: floor (default), ceil, even, rceil; a list, or all
    #[arg(
        long,
        value_name = "RULES",
        requires = "target",
        value_parser = Offering::SCALE_RULES,
        hide_possible_values = true
    )]
    scale_rule: Vec<String>,
    /// Do what torchao does, in f32
    #[arg(
        long,
        value_name = "LIBRARY",
        value_parser = Offering(library_names),
        hide_possible_values = true
    )]
    like: Vec<String>,
    /// Exit with 1 if a result raises one of these flags, such as inexact
    #[arg(long, value_name = "FLAGS")]
    fail_on: Vec<String>,
    #[arg(short, long, hide = true)]
    format: Option<String>,
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl RoundScale {
    pub fn run(&self) -> Result<Status> {
        forbid(
            self.format.is_some(),
            "round-scale has no -f: --from names the format that the scale is read as, and --for the format that an amax must fit",
        )?;
        let from: Format = self.from.parse()?;
        let libraries = parse_libraries(&self.like)?;
        if let Some(library) =
            libraries.iter().flatten().find(|&&library| Some(library) != torchao())
        {
            bail!(
                "{} has no rule for rounding a scale; of the libraries, only torchao does",
                library.name
            );
        }
        let like = torchao().filter(|_| !libraries.is_empty());
        if like.is_some() && !from.is("f32") {
            bail!("scale must be float32 for torchao, not {from}");
        }
        if from.float().is_none() || from.has_parameters() {
            bail!("--from takes a float format with no scale, not {from}");
        }
        let formats = FormatOptions {
            format: self.target.clone(),
            scale_rule: self.scale_rule.clone(),
            ..FormatOptions::default()
        }
        .resolve("")?;
        let rules = match (formats.implicit, like) {
            (false, _) => formats
                .specs
                .iter()
                .map(|spec| Ok(PowerRule::For(Box::new(Fit::new(spec, like)?))))
                .collect::<Result<_>>()?,
            (true, Some(_)) => vec![PowerRule::Torchao],
            (true, None) => self.modes()?.into_iter().map(PowerRule::Power).collect(),
        };
        let layout = self.output.layout(
            InputOptions::default_view(&self.scales, rules.len()),
            &fields(!formats.implicit),
        )?;
        if layout.view == View::Plain && !formats.implicit {
            formats.require_named_one_by_one()?;
        }
        let fail_on = parse_flags(&self.fail_on)?;
        let literals = Literals {
            notation: self.input.split.notation(),
            bits_cure: "read bits with `numbits decode`",
        };
        let scaler = Scaler { from: Plan::nearest(from), rules, literals };
        job::run(
            &scaler,
            self.input.open(&self.scales, 1, self.input.split.syntax()?)?,
            &Printer::new(layout, fail_on),
            self.input.keep_going,
        )
    }

    fn modes(&self) -> Result<Vec<Mode>> {
        let mut modes = Vec::new();
        for name in &self.round {
            match if name == "all" { None } else { Some(parse_mode(name)?) } {
                None => modes.extend([Mode::Down, Mode::Up, Mode::NearestAway]),
                Some(Mode::Down | Mode::TowardZero) => modes.push(Mode::Down),
                Some(Mode::Up) => modes.push(Mode::Up),
                Some(Mode::NearestEven | Mode::NearestAway) => modes.push(Mode::NearestAway),
                Some(_) => bail!("round-scale rounds down, up or nearest, not {}", quote(name)),
            }
        }
        Ok(if modes.is_empty() { vec![Mode::Down] } else { modes })
    }
}

fn fields(for_amax: bool) -> FieldSet {
    use Field::*;
    let (mut all, plain) =
        (vec![Input, Line, Format, Round, Like, Value, Hexfloat, Log2, Flags], vec![Value]);
    all.extend([Multiplier, ScaleBits, Clips, ScaleRule].iter().filter(|_| for_amax));
    let table = if for_amax {
        vec![Input, Format, Value, Log2, ScaleBits, Clips]
    } else {
        vec![Input, Round, Value, Log2]
    };
    FieldSet { all, extra: Vec::new(), plain, table }
}

struct Scaler {
    from: Plan,
    rules: Vec<PowerRule>,
    literals: Literals,
}

impl Scaler {
    #[inline(always)]
    fn emit(&self, origin: Origin, read: Encoded, sink: &mut Sink) {
        let (from, input) = (&self.from.format, self.from.format.decode(read.code));
        for (id, rule) in self.rules.iter().enumerate() {
            let result = Rounded {
                origin,
                from,
                value: rule.scale(&input),
                input: input.clone(),
                read_flags: read.flags,
                rule,
                id,
            };
            sink.raised |= result.flags();
            sink.record(&result);
        }
        sink.end_value();
    }
}

impl Job for Scaler {
    type Scratch = TileResults;

    fn answer_many(&self, many: Group, tile: &mut TileResults, sink: &mut Sink) -> usize {
        let starts_with_digit =
            |&&token: &&Token| many.batch.text_of(token).is_ok_and(|text| text[0].is_ascii_digit());
        let most =
            if suits(&self.from.format) && sink.layout.view != View::Card { TILE } else { 0 };
        let column = Column { literals: &self.literals, many: &many, first: 0, stride: 1 };
        let len = tile.read(
            &column,
            many.tokens.iter().take(most).take_while(starts_with_digit).count(),
            &self.from,
            Position::default(),
            Wanted::All,
        );
        for (at, &token) in many.tokens[..len].iter().enumerate() {
            self.emit(
                Origin { text: many.batch.text_of(token).unwrap_or_default(), line: token.line },
                tile.get(at),
                sink,
            );
        }
        len
    }

    fn answer(&self, group: Group, _: &mut TileResults, sink: &mut Sink) -> Result<(), Fault> {
        let (token, from) = (group.tokens[0], &self.from.format);
        let (typed, origin) = (
            self.literals.value(&group, token, from)?,
            Origin { text: group.text(token)?, line: token.line },
        );
        if typed.is_negative()
            && !typed.is_zero()
            && !typed.is_nan()
            && !matches!(self.rules[0], PowerRule::Torchao)
        {
            return Err(Fault::new(
                token,
                format_args!(
                    "{} is negative, and neither a scale nor an amax can be; drop the sign",
                    quote(origin.text)
                ),
            ));
        }
        let read = self
            .from
            .encode(&typed, 0)
            .map_err(|error| Fault::new(token, format_args!("{}: {error}", quote(origin.text))))?;
        self.emit(origin, read, sink);
        Ok(())
    }
}
