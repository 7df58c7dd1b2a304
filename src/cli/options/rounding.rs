//! The options that say how to round.

use anyhow::{Result, bail};

use super::{Formats, Offering, forbid, items};
use crate::convert::profile::LIBRARIES;
use crate::convert::{Flags, Library, Rounding};
use crate::format::Spec;
use crate::round::Mode;
use crate::scale::Target;
use crate::text::{list, quote, suggest};

const MODES: [(Mode, &[&str]); 7] = [
    (Mode::NearestEven, &["rne", "nearest"]),
    (Mode::NearestAway, &["rna", "rmm"]),
    (Mode::TowardZero, &["rtz", "trunc"]),
    (Mode::Up, &["rtp", "rup"]),
    (Mode::Down, &["rdn"]),
    (Mode::Odd, &["rto"]),
    (Mode::Stochastic, &["sr"]),
];

fn mode_names() -> Vec<&'static str> {
    MODES.iter().map(|pair| pair.0.name()).chain(["all"]).collect()
}

pub fn library_names() -> Vec<&'static str> {
    LIBRARIES.iter().map(|library| library.name).chain(["all"]).collect()
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Rounding")]
pub struct RoundOptions {
    /// nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or
    /// all
    #[arg(
        short,
        long,
        value_name = "MODES",
        value_parser = Offering(mode_names),
        hide_possible_values = true
    )]
    pub round: Vec<String>,
    /// The seed for stochastic rounding [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Overflow and infinities become the largest finite value
    #[arg(long)]
    pub saturate: bool,
    /// A subnormal result becomes zero
    #[arg(long)]
    pub ftz: bool,
    /// A subnormal operand of arithmetic counts as zero
    #[arg(long)]
    pub daz: bool,
    /// Round to this format first, to nearest even, which reproduces double rounding
    #[arg(
        long,
        value_name = "FORMAT",
        value_parser = Offering::FORMATS,
        hide_possible_values = true
    )]
    pub via: Option<String>,
    /// Do what a library does: ml_dtypes, torch, torchao, onnx, cuda, cutlass, popart, megdnn,
    /// paddle, paddle-legacy; a list, or all
    #[arg(
        long,
        value_name = "LIBRARIES",
        value_parser = Offering(library_names),
        hide_possible_values = true
    )]
    pub like: Vec<String>,
    /// Exit with 1 if a result raises invalid, divide-by-zero, overflow, underflow or inexact; a
    /// list
    #[arg(
        long,
        value_name = "FLAGS",
        value_parser = Offering(|| Flags::NAMES.to_vec()),
        hide_possible_values = true
    )]
    pub fail_on: Vec<String>,
}

/// One format with one way to round.
pub type Choice = (Spec, Rounding);

pub fn parse_mode(name: &str) -> Result<Mode> {
    let lower = name.to_ascii_lowercase().replace('_', "-");
    match MODES.iter().find(|(mode, others)| mode.name() == lower || others.contains(&&*lower)) {
        Some(&(mode, _)) => Ok(mode),
        None if lower == "rtn" => {
            bail!("'rtn' means nearest to some and down to others; write nearest-even or down")
        }
        None => bail!(
            "unknown rounding mode {}{}; the modes are {}",
            quote(name),
            suggest(name, mode_names()),
            list(mode_names())
        ),
    }
}

/// The libraries named. `None` stands for all that have the format.
pub fn parse_libraries(lists: &[String]) -> Result<Vec<Option<Library>>> {
    items(lists).map(|name| Ok((name != "all").then(|| name.parse()).transpose()?)).collect()
}

pub fn parse_flags(lists: &[String]) -> Result<Flags> {
    items(lists).flat_map(|names| names.split('+')).try_fold(Flags::NONE, |flags, name| {
        match Flags::named(name) {
            Some(flag) => Ok(flags | flag),
            None => bail!(
                "unknown flag {}{}; the flags are {}",
                quote(name),
                suggest(name, Flags::NAMES),
                list(Flags::NAMES)
            ),
        }
    })
}

impl RoundOptions {
    /// The options that do something only where a value is rounded.
    pub fn given(&self) -> [(&'static str, bool); 7] {
        [
            ("--round", !self.round.is_empty()),
            ("--seed", self.seed.is_some()),
            ("--saturate", self.saturate),
            ("--ftz", self.ftz),
            ("--daz", self.daz),
            ("--via", self.via.is_some()),
            ("--fail-on", !self.fail_on.is_empty()),
        ]
    }

    /// For a command that does no arithmetic.
    pub fn refuse_daz(&self) -> Result<()> {
        forbid(self.daz, "--daz is for the operands of `arith`; --ftz flushes a subnormal result")
    }

    pub fn fail_on(&self) -> Result<Flags> {
        parse_flags(&self.fail_on)
    }

    fn modes(&self) -> Result<Vec<Mode>> {
        let mut modes = Vec::new();
        for name in items(&self.round) {
            if name == "all" {
                modes.extend(Mode::DETERMINISTIC)
            } else {
                modes.push(parse_mode(name)?)
            }
        }
        forbid(
            self.seed.is_some() && !modes.contains(&Mode::Stochastic),
            "--seed is for stochastic rounding; add -r stochastic",
        )?;
        forbid(
            !modes.is_empty() && !self.like.is_empty(),
            "--round does not go with --like, since a library sets its own mode",
        )?;
        Ok(if modes.is_empty() { vec![Mode::default()] } else { modes })
    }

    /// Each format under each mode or library.
    pub fn choices(&self, formats: &Formats) -> Result<Vec<Choice>> {
        let (modes, libraries) = (self.modes()?, parse_libraries(&self.like)?);
        let via = self.via.as_deref().map(str::parse).transpose()?;
        let base = Rounding {
            seed: self.seed.unwrap_or(0),
            saturate: self.saturate,
            flush_to_zero: self.ftz,
            via,
            ..Rounding::default()
        };
        let mut choices = Vec::new();
        for spec in &formats.specs {
            let before = choices.len();
            let plain_modes = modes.iter().filter(|_| libraries.is_empty());
            choices
                .extend(plain_modes.map(|&mode| (spec.clone(), Rounding { mode, ..base.clone() })));
            for named in &libraries {
                for library in named.as_ref().map_or(&LIBRARIES[..], std::slice::from_ref) {
                    let rounding = Rounding { like: Some(*library), ..base.clone() };
                    match library.rule(spec).and_then(|_| {
                        if spec.auto_scale {
                            Ok(())
                        } else {
                            Target::new(spec, &rounding).map(drop)
                        }
                    }) {
                        Ok(()) => choices.push((spec.clone(), rounding)),
                        Err(error) if named.is_some() && !formats.implicit => {
                            return Err(error.into());
                        }
                        Err(_) => {}
                    }
                }
            }
            if choices.len() == before && !formats.implicit {
                bail!("no library has a cast to {spec}; for an integer, they need a scale");
            }
        }
        if choices.is_empty() {
            bail!("the library has none of the usual formats; name one of its own with -f");
        }
        Ok(choices)
    }

    /// The choices, compiled. No scale may wait for a tensor.
    pub fn targets(&self, formats: &Formats) -> Result<Vec<Target>> {
        formats.specs.iter().try_for_each(Spec::require_fixed_scale)?;
        self.choices(formats)?
            .iter()
            .map(|(spec, rounding)| Ok(Target::new(spec, rounding)?))
            .collect()
    }

    /// Whether several modes are compared.
    pub fn has_several_modes(&self) -> bool {
        self.modes().is_ok_and(|modes| modes.len() > 1)
    }
}
