//! A format's parameters: `scale`, `zero-point`, `log2-scale`, `bias` and `scale-rule`.

use std::fmt;
use std::ops::RangeInclusive;

use super::{FloatLayout, Format, FormatError, Layout, ScaleRule, Scaling, Spec, names};
use crate::number::{Decimal, Ratio, Repr, Value, print};
use crate::text::{list, quote, suggest};

const MAX_SCALE_LOG2: i64 = 16_384;
const MAX_SCALE_BITS: usize = 1024;
const MAX_SCALE_TEXT: usize = 2000;
const BIAS: RangeInclusive<i128> = -32_768..=32_768;
const KEYS: [&str; 5] = ["bias", "log2-scale", "scale", "zero-point", "scale-rule"];

/// A finite, positive factor between a code's own value and the number that it stands for.
#[derive(Clone, Debug)]
pub(crate) struct Scale {
    /// In lowest terms.
    pub ratio: Ratio,
    /// The same number, if it was typed as a short decimal.
    pub decimal: Option<Decimal>,
    /// Whether it was given as Graphcore's `log2-scale`.
    pub is_log2: bool,
    /// As typed. `None` if it was computed.
    text: Option<String>,
}

impl Scale {
    pub fn exactly(ratio: Ratio) -> Scale {
        Scale { ratio: ratio.reduced(), decimal: None, is_log2: false, text: None }
    }

    /// `x` must be finite and positive.
    pub fn from_f32(x: f32) -> Scale {
        let text = Some(print::text(|out| print::shortest(out, x)) + "f");
        Scale { text, ..Scale::exactly(Value::from(x).ratio().expect("a finite scale")) }
    }

    fn parse(text: &str) -> Result<Scale, FormatError> {
        let refuse = |why: &str| FormatError(format!("the scale {} {why}", quote(text)));
        let too_big = || {
            refuse(&format!(
                "is out of range: a scale lies within 2^±{MAX_SCALE_LOG2} and is a fraction of at \
                 most {MAX_SCALE_BITS} bits"
            ))
        };
        if text.len() > MAX_SCALE_TEXT {
            return Err(too_big());
        }
        let value: Value = text
            .parse()
            .map_err(|_| refuse("is not a number; write it like 0.1, 0.1f, 1/3584 or 2^-3"))?;
        let ratio = value.ratio().filter(|x| !x.negative && !x.is_zero());
        let ratio = ratio.ok_or_else(|| refuse("must be finite and positive"))?.reduced();
        if ratio.is_far() || ratio.log2().abs() > MAX_SCALE_LOG2 || ratio.size() > MAX_SCALE_BITS {
            return Err(too_big());
        }
        let decimal = if let Repr::Decimal(decimal) = value.0 { Some(decimal) } else { None };
        Ok(Scale { ratio, decimal, is_log2: false, text: Some(text.to_owned()) })
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.text, self.ratio.exact_log2()) {
            (Some(text), _) => write!(f, "scale={text}"),
            (_, Some(log2)) if self.is_log2 => write!(f, "log2-scale={log2}"),
            (_, Some(log2)) => write!(f, "scale=2^{log2}"),
            _ => write!(f, "scale={}", Value::from(self.ratio.clone())),
        }
    }
}

/// Parameters as typed, each at most once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parameters([Option<String>; KEYS.len()]);

impl Parameters {
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), FormatError> {
        let name = key.trim().to_ascii_lowercase().replace('_', "-");
        let Some(index) = KEYS.iter().position(|known| *known == name) else {
            let hint = suggest(&name, KEYS);
            return Err(FormatError(format!(
                "unknown parameter {}{hint}; the parameters are {}",
                quote(key),
                list(KEYS)
            )));
        };
        match self.0[index].replace(value.trim().to_owned()) {
            Some(_) => Err(FormatError(format!("{name} is given twice; keep one"))),
            None => Ok(()),
        }
    }

    pub(super) fn apply(&self, spec: &mut Spec) -> Result<(), FormatError> {
        let [bias, log2_scale, scale, zero_point, scale_rule] =
            self.0.each_ref().map(Option::as_deref);
        if let Some(block) = &spec.block {
            let own = if matches!(block.scaling, Scaling::Mx(_)) { "scale-rule" } else { "scale" };
            if let Some((key, _)) =
                KEYS.iter().zip(&self.0).find(|(key, value)| value.is_some() && **key != own)
            {
                return Err(FormatError(format!(
                    "{} takes no {key}: each block finds its own scale; its one parameter is {own}",
                    block.name
                )));
            }
        }
        if let Some(text) = bias {
            spec.element = with_bias(&spec.element, text)?;
        }
        if let Some(text) = log2_scale {
            if scale.is_some() {
                return Err(FormatError(
                    "scale and log2-scale both set the scale; keep one".into(),
                ));
            }
            spec.element.scale = Some(graphcore_scale(&spec.element, text)?);
        }
        match (scale, &mut spec.block) {
            (Some(text), _) if text.eq_ignore_ascii_case("auto") => spec.auto_scale = true,
            (Some(text), Some(block)) => block.scaling = Scaling::Nv(Some(Scale::parse(text)?)),
            (Some(text), None) => spec.element.scale = Some(Scale::parse(text)?),
            (None, _) => {}
        }
        if let Some(text) = zero_point {
            spec.element.zero_point = match spec.element.layout {
                Layout::Integer(integer) if !integer.odd_valued => integer_in(
                    &format!("the zero-point of {}", spec.element.name),
                    text,
                    integer.range(),
                )?,
                _ => {
                    return Err(FormatError(format!(
                        "{} takes no zero-point; only intN and uintN do",
                        spec.element.name
                    )));
                }
            };
        }
        if let Some(text) = scale_rule {
            let rule =
                ScaleRule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(text));
            let rules = || list(ScaleRule::ALL.map(ScaleRule::name));
            let rule = rule.ok_or_else(|| {
                FormatError(format!(
                    "unknown scale rule {}; the rules are {}",
                    quote(text),
                    rules()
                ))
            })?;
            let no_rule = || {
                FormatError(format!(
                    "{} takes no scale-rule; only MX formats do",
                    spec.element.name
                ))
            };
            spec.block.as_mut().ok_or_else(no_rule)?.scaling = Scaling::Mx(rule);
        }
        Ok(())
    }
}

fn integer_in(what: &str, text: &str, range: RangeInclusive<i128>) -> Result<i128, FormatError> {
    let value = text.parse::<Value>().ok().and_then(|value| value.near_ratio()?.to_i128());
    value.filter(|value| range.contains(value)).ok_or_else(|| {
        FormatError(format!(
            "{what} must be an integer from {} to {}, not {}",
            range.start(),
            range.end(),
            quote(text)
        ))
    })
}

fn with_bias(format: &Format, text: &str) -> Result<Format, FormatError> {
    let float = format.float().ok_or_else(|| {
        FormatError(format!("{format} has no exponent, so no bias; use zero-point"))
    })?;
    let layout = FloatLayout { bias: integer_in("a bias", text, BIAS)? as i32, ..*float };
    let own =
        || Format::new(format!("{}:bias={}", format.name, layout.bias), Layout::Float(layout));
    Ok(if layout == *float {
        format.clone()
    } else {
        names::with_layout(layout).unwrap_or_else(own)
    })
}

fn graphcore_scale(format: &Format, text: &str) -> Result<Scale, FormatError> {
    let cure = "for any other power of two, use scale=2^N";
    if format.float().is_none() || format.width() != 8 {
        return Err(FormatError(format!(
            "log2-scale is for 8-bit floats, not {}; {cure}",
            format.name
        )));
    }
    let log2 = integer_in("log2-scale", text, -32..=31)
        .map_err(|error| FormatError(format!("{error}; {cure}")))?;
    Ok(Scale { is_log2: true, ..Scale::exactly(Ratio::power_of_two(log2 as i64)) })
}
