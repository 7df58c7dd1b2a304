//! `round-scale`: which power of two does this scale become, and which scale fits this amax?

use anyhow::{Result, bail};

use crate::cli::conversion::{Origin, write_bits, write_flags, write_shown};
use crate::cli::job::{self, Fault, Group, Job};
use crate::cli::options::{
    FormatOptions, InputOptions, Offering, OutputOptions, library_names, parse_libraries,
    parse_mode, refuse,
};
use crate::cli::values::Literals;
use crate::cli::view::{Field, FieldSet, MemoKey, Page, Printer, Record, Sink, View};
use crate::cli::{Status, cards};
use crate::convert::profile::{LIBRARIES, Quirk};
use crate::convert::{Flags, Library, Plan, Rounding};
use crate::format::{Format, Scaling, Spec, names};
use crate::number::{Dyadic, Kind, Ratio, Value, print};
use crate::round::Mode;
use crate::scale::{BlockPlan, power};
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
    #[arg(short, long, value_name = "MODES", value_delimiter = ',', conflicts_with_all = ["target", "like"], value_parser = Offering(|| vec!["down", "up", "nearest", "all"]), hide_possible_values = true)]
    round: Vec<String>,
    /// The float format that the input is read as
    #[arg(long, value_name = "FORMAT", default_value = "f32", value_parser = Offering(|| names::canonical().collect()), hide_possible_values = true)]
    from: String,
    /// The values are amaxes: give the power-of-two scale to use with these formats
    #[arg(long = "for", value_name = "FORMATS", value_parser = Offering(|| names::canonical().collect()), hide_possible_values = true)]
    target: Vec<String>,
    /// With an MX format: floor (default), ceil, even, rceil; a list, or all
    #[arg(long, value_name = "RULES", requires = "target", value_parser = Offering(|| vec!["floor", "ceil", "even", "rceil", "all"]), hide_possible_values = true)]
    scale_rule: Vec<String>,
    /// Do what torchao does, in f32
    #[arg(long, value_name = "LIBRARY", value_parser = Offering(library_names), hide_possible_values = true)]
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

/// A format that an amax must fit.
pub struct Fit {
    pub spec: Spec,
    pub like: Option<Library>,
    pub blocks: Option<BlockPlan>,
    max: Value,
}

impl Fit {
    pub fn new(spec: &Spec, like: Option<Library>) -> Result<Fit> {
        spec.require_fixed_scale()?;
        like.map(|library| library.rule(spec)).transpose()?;
        let blocks = spec
            .block
            .as_ref()
            .map(|block| BlockPlan::new(spec, block, &Rounding { like, ..Rounding::default() }))
            .transpose()?;
        if blocks.as_ref().is_some_and(|blocks| !blocks.is_mx()) {
            bail!("nvfp4's block scale is no power of two; `numbits encode nvfp4 AMAX` shows it");
        }
        if spec.element.max().is_zero() {
            bail!("{spec} has no positive value, so no scale fits an amax into it");
        }
        Ok(Fit { spec: spec.clone(), like, blocks, max: spec.element.max() })
    }

    pub fn scale(&self, amax: &Value) -> Value {
        match (&self.blocks, self.like) {
            (Some(blocks), _) => blocks.scale_value(blocks.scale_code(amax)),
            (_, Some(_)) => (1.0
                / f64::from(power::torchao_multiplier(amax.to_f32(), self.max.to_f64())))
            .into(),
            _ => power::fitting_log2(amax, &self.max).map_or_else(|| amax.abs(), two_to),
        }
    }

    /// Whether `amax` over `scale` exceeds the format's largest value.
    pub fn clips(&self, amax: &Value, scale: &Value) -> bool {
        let largest = scale
            .ratio()
            .zip(self.max.ratio())
            .map(|(scale, max): (Ratio, Ratio)| Value::from(&scale * &max));
        largest.and_then(|largest| amax.compare(&largest)).is_some_and(|order| order.is_gt())
    }
}

fn two_to(log2: i64) -> Value {
    Dyadic::new(false, 1, log2 as i32).into()
}

pub enum Rule {
    Power(Mode),
    Torchao,
    For(Box<Fit>),
}

impl Rule {
    #[inline]
    pub fn scale(&self, input: &Value) -> Value {
        match self {
            Rule::Power(mode) => {
                power::round_log2(input, *mode).map_or_else(|| input.clone(), two_to)
            }
            Rule::Torchao => power::torchao_round_down(input.to_f32()).into(),
            Rule::For(fit) => fit.scale(input),
        }
    }
}

fn torchao() -> Option<Library> {
    LIBRARIES.iter().copied().find(|library| library.quirk == Some(Quirk::ScalesInF32))
}

impl RoundScale {
    pub fn run(&self) -> Result<Status> {
        refuse(
            &[("round-scale", self.format.is_some())],
            "has no -f: --from names the format that the scale is read as, and --for the format that an amax must fit",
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
                .map(|spec| Ok(Rule::For(Box::new(Fit::new(spec, like)?))))
                .collect::<Result<_>>()?,
            (true, Some(_)) => vec![Rule::Torchao],
            (true, None) => self.modes()?.into_iter().map(Rule::Power).collect(),
        };
        let layout = self.output.layout(
            InputOptions::default_view(&self.scales, rules.len()),
            &fields(!formats.implicit),
        )?;
        if layout.view == View::Plain && !formats.implicit {
            formats.require_named_one_by_one()?;
        }
        let fail_on = crate::cli::options::RoundOptions {
            fail_on: self.fail_on.clone(),
            ..Default::default()
        }
        .fail_on()?;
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
    rules: Vec<Rule>,
    literals: Literals,
}

impl Job for Scaler {
    type Scratch = ();

    #[inline(always)]
    fn answer(&self, group: Group, (): &mut (), sink: &mut Sink) -> Result<(), Fault> {
        let (token, from) = (group.tokens[0], &self.from.format);
        let (typed, origin) = (
            self.literals.value(&group, token, from)?,
            Origin { text: group.text(token)?, line: token.line },
        );
        if typed.is_negative()
            && !typed.is_zero()
            && !typed.is_nan()
            && !matches!(self.rules[0], Rule::Torchao)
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
        let input = self.from.decode(read.code);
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
        Ok(())
    }
}

pub struct Rounded<'a> {
    pub origin: Origin<'a>,
    pub from: &'a Format,
    /// The input as `from` holds it.
    pub input: Value,
    pub read_flags: Flags,
    pub rule: &'a Rule,
    pub value: Value,
    id: usize,
}

impl Rounded<'_> {
    pub fn multiplier(&self) -> Value {
        match self.value.log2() {
            Some(log2) => two_to(-log2),
            None if self.value.is_zero() => Value::special(Kind::Infinite, false),
            None if self.value.is_nan() => Value::NAN,
            None => Value::integer(0),
        }
    }

    #[inline]
    fn flags(&self) -> Flags {
        let own = match (self.value.kind(), self.input.kind()) {
            (Kind::QuietNan, Kind::Finite | Kind::Infinite) => Flags::INVALID,
            (Kind::Infinite, Kind::Finite) => Flags::OVERFLOWED,
            _ if matches!(self.rule, Rule::For(_)) => Flags::NONE,
            _ => Flags::INEXACT
                .when(self.input.dyadic().is_some_and(|x| x.significand.count_ones() > 1)),
        };
        self.read_flags | own
    }
}

impl Record for Rounded<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        let fit = if let Rule::For(fit) = self.rule { Some(fit) } else { None };
        match (field, self.rule, fit) {
            (Field::Value, ..) => print::exact(out, &self.value),
            (Field::Hexfloat, ..) => {
                self.value.dyadic().into_iter().for_each(|x| print::hexfloat(out, x))
            }
            (Field::Log2, ..) => {
                self.value.log2().into_iter().for_each(|log2| print::integer(out, log2))
            }
            (Field::Multiplier, ..) => print::exact(out, &self.multiplier()),
            (Field::Flags, ..) => write_flags(out, self.flags()),
            (Field::Format, _, Some(fit)) => write_shown(out, &fit.spec),
            (Field::Format, ..) => write_shown(out, self.from),
            (Field::Round, Rule::Power(Mode::NearestAway), _) => write_shown(out, "nearest"),
            (Field::Round, Rule::Power(mode), _) => write_shown(out, mode.name()),
            (Field::Round, Rule::Torchao, _) => write_shown(out, Mode::Down.name()),
            (Field::Like, Rule::Torchao, _) => {
                torchao().into_iter().for_each(|library| write_shown(out, library))
            }
            (Field::Like, _, Some(fit)) => {
                fit.like.into_iter().for_each(|library| write_shown(out, library))
            }
            (Field::Clips, _, Some(fit)) => write_shown(out, fit.clips(&self.input, &self.value)),
            (Field::ScaleBits, ..) if self.value.is_nan() => write_bits(out, 0xff, 2),
            (Field::ScaleBits, ..) => self
                .value
                .log2()
                .filter(|log2| log2.abs() <= 127)
                .into_iter()
                .for_each(|log2| write_bits(out, (log2 + 127) as u128, 2)),
            (Field::ScaleRule, _, Some(fit)) => {
                if let Some(Scaling::Mx(rule)) = fit.spec.block.as_ref().map(|block| &block.scaling)
                {
                    write_shown(out, rule.name());
                }
            }
            _ => self.origin.write(field, out),
        }
    }

    fn card(&self, page: &mut Page, _: &[Field]) {
        if let Rule::For(fit) = self.rule {
            cards::scale_for_amax(page, self, fit)
        } else {
            cards::rounded_scale(page, self)
        }
    }

    #[inline]
    fn memo_key(&self) -> Option<MemoKey> {
        let code = self
            .value
            .dyadic()
            .filter(|x| x.significand != 0)
            .and_then(|x| u16::try_from(x.log2() + 256).ok())
            .filter(|&code| code < 512)?;
        Some(MemoKey { format: self.id, code: code.into(), bits: 9 })
    }
}
