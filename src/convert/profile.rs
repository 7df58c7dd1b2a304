//! What other libraries do when they cast an f32: rows of data over the one rounding function.

use std::fmt;
use std::str::FromStr;

use super::PlanError;
use crate::format::Spec;
use crate::round::Mode;
use crate::text::{list, quote, suggest};

/// What becomes of a value beyond the largest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    /// Infinity; without one, NaN; without that, the largest value.
    Standard,
    /// The largest value, for an infinity too.
    Saturate,
    /// The largest value, but an infinity stays out of range.
    SaturateFinite,
    /// Infinity, for anything above the largest value, whatever the mode.
    PastLargest,
    /// The last f32 within an integer's range.
    LastF32,
}

/// What becomes of a NaN. "Ones" are the bits below the sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nan {
    Quiet,
    OnesPositive,
    OnesNegative,
    OnesWithSign,
    OppositeZero,
    Lowest,
}

/// What becomes of a negative value in an unsigned float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Negative {
    Invalid,
    InvalidWithZero,
    Magnitude,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub mode: Mode,
    pub overflow: Overflow,
    pub nan: Nan,
    pub negative: Negative,
}

/// What else sets a library apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quirk {
    /// Logarithms and quotients for scales are taken in f32.
    ScalesInF32,
    /// Encoding multiplies by 2^log2-scale; `--saturate` leaves infinities alone.
    Graphcore,
    /// An operation on bf16 gives an f32.
    WidensBf16,
}

/// A library whose casts can be reproduced bit for bit, such as `torch` or `cutlass@4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Library {
    pub(crate) name: &'static str,
    pub(crate) version: &'static str,
    pub(crate) quirk: Option<Quirk>,
    /// Each rule with the names of the formats that follow it.
    rules: &'static [(&'static str, Rule)],
}

pub(crate) const STANDARD: Rule = Rule {
    mode: Mode::NearestEven,
    overflow: Overflow::Standard,
    nan: Nan::Quiet,
    negative: Negative::Invalid,
};
const SATURATE: Rule = Rule { overflow: Overflow::Saturate, ..STANDARD };
const AWAY: Rule = Rule { mode: Mode::NearestAway, ..STANDARD };
const CUDA_HALF: (&str, Rule) = ("f16 bf16", Rule { nan: Nan::OnesPositive, ..STANDARD });
const CUDA_E8M0: Rule = Rule { mode: Mode::Up, negative: Negative::Magnitude, ..SATURATE };

const fn library(
    name: &'static str,
    version: &'static str,
    quirk: Option<Quirk>,
    rules: &'static [(&'static str, Rule)],
) -> Library {
    Library { name, version, quirk, rules }
}

#[rustfmt::skip]
pub(crate) static LIBRARIES: [Library; 10] = [
    library("ml_dtypes", "0.7", None, &[
        ("f16 bf16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz ue5m3", STANDARD),
        ("e8m0", Rule { negative: Negative::InvalidWithZero, ..STANDARD }),
        ("e3m2 e2m3 e2m1", Rule { nan: Nan::OppositeZero, ..STANDARD }),
    ]),
    library("torch", "2.16", None, &[
        ("f16 e4m3fnuz e5m2fnuz", STANDARD),
        ("bf16", Rule { nan: Nan::OnesNegative, ..STANDARD }),
        ("e4m3fn", SATURATE),
        ("e5m2", Rule { nan: Nan::OnesWithSign, ..STANDARD }),
        ("e8m0", Rule { negative: Negative::Magnitude, ..STANDARD }),
    ]),
    library("torchao", "0.18", Some(Quirk::ScalesInF32), &[
        ("e4m3fn e4m3fnuz e5m2fnuz", SATURATE),
        ("e5m2", Rule { nan: Nan::OnesWithSign, ..SATURATE }),
        ("mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 nvfp4", SATURATE),
    ]),
    library("onnx", "opset24", None, &[
        ("f16 bf16", STANDARD),
        ("e4m3fn e5m2 e4m3fnuz e5m2fnuz", SATURATE),
        ("e2m1", Rule { nan: Nan::OppositeZero, ..SATURATE }),
        ("e8m0", Rule { mode: Mode::Up, ..SATURATE }),
        ("int4 uint4 int8 uint8 int16 uint16", Rule { nan: Nan::Lowest, ..STANDARD }),
    ]),
    library("cuda", "13", None, &[
        CUDA_HALF,
        ("e4m3fn e5m2 e3m2 e2m3 e2m1", Rule { nan: Nan::OnesPositive, ..SATURATE }),
        ("e8m0", CUDA_E8M0),
    ]),
    library("cutlass", "4", None, &[
        CUDA_HALF,
        ("tf32", AWAY),
        ("e4m3fn e5m2", Rule { nan: Nan::OnesPositive, ..SATURATE }),
        ("e3m2 e2m3 e2m1", Rule { nan: Nan::OnesWithSign, ..SATURATE }),
        ("e8m0", Rule { overflow: Overflow::SaturateFinite, ..CUDA_E8M0 }),
        ("ue4m3", Rule { negative: Negative::Magnitude, ..SATURATE }),
    ]),
    library("popart", "d2f20d78", Some(Quirk::Graphcore), &[("e4m3fnuz e5m2fnuz", STANDARD)]),
    library("megdnn", "47952c07", Some(Quirk::WidensBf16), &[
        ("bf16", STANDARD),
        ("f16", AWAY),
        ("int4 uint4 int8 uint8 int16 int32", Rule { overflow: Overflow::LastF32, nan: Nan::Lowest, ..AWAY }),
    ]),
    library("paddle", "3", None, &[("f16", STANDARD)]),
    library("paddle-legacy", "2022", None, &[
        ("f16", Rule { mode: Mode::TowardZero, overflow: Overflow::PastLargest, ..STANDARD }),
    ]),
];

impl Library {
    /// The library's rule for `spec`, if it has that format.
    pub(crate) fn rule(&self, spec: &Spec) -> Result<Rule, PlanError> {
        let formats = |(names, _): &(&'static str, Rule)| names.split(' ');
        let Some((_, rule)) =
            self.rules.iter().find(|row| formats(row).any(|name| name == spec.name()))
        else {
            let has = list(self.rules.iter().flat_map(formats));
            return Err(PlanError(format!(
                "{} has no cast to {}; it has {has}",
                self.name,
                spec.name()
            )));
        };
        if spec.block.is_none()
            && spec.element.float().is_none()
            && spec.element.scale.is_none()
            && !spec.auto_scale
        {
            return Err(PlanError(format!(
                "{} quantises to {} with a scale; add one, such as --scale 1",
                self.name,
                spec.name()
            )));
        }
        Ok(*rule)
    }

    pub(crate) fn has(library: Option<Library>, quirk: Quirk) -> bool {
        library.is_some_and(|library| library.quirk == Some(quirk))
    }
}

impl FromStr for Library {
    type Err = PlanError;

    fn from_str(text: &str) -> Result<Library, PlanError> {
        let lower = text.trim().to_ascii_lowercase();
        let (name, pinned) =
            lower.split_once('@').map_or((&*lower, None), |(name, version)| (name, Some(version)));
        let names = LIBRARIES.iter().map(|library| library.name);
        let found = LIBRARIES
            .iter()
            .find(|library| library.name.replace('_', "-") == name.replace('_', "-"));
        let library = found.ok_or_else(|| {
            PlanError(format!(
                "unknown library {}{}; the libraries are {}",
                quote(name),
                suggest(name, names.clone()),
                list(names)
            ))
        })?;
        // `onnx@24` and `torch@2.16.0` name the same versions as `onnx@opset24` and `torch@2.16`.
        let number = |version: &'_ str| format!("{}.", version.trim_start_matches("opset"));
        match pinned {
            Some(version) if !number(version).starts_with(&number(library.version)) => {
                Err(PlanError(format!(
                    "there is no profile for {}; the one for {} is {library}",
                    quote(text),
                    library.name
                )))
            }
            _ => Ok(*library),
        }
    }
}

impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.name, self.version)
    }
}
