//! What `-f` takes: a comma list of `NAME:key=value:key=value`.

use std::fmt;
use std::str::FromStr;

use super::{Block, Format, Parameters, ScaleRule, Scaling, names};
use crate::text::{list, quote, suggest};

/// A name or a parameter that gives no format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FormatError(pub(crate) String);

/// A scalar or block format, as a user named it.
#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub element: Format,
    pub block: Option<Block>,
    /// Whether each tensor's largest magnitude sets the scale.
    pub auto_scale: bool,
    /// The family that was named in its place.
    pub family: Option<String>,
}

impl Spec {
    /// Reads a comma list. `shared` holds the parameters that options give to every member.
    pub fn parse_list(text: &str, shared: &Parameters) -> Result<Vec<Spec>, FormatError> {
        let mut specs = Vec::new();
        for item in text.split(',') {
            let mut parts = item.split(':');
            let typed = parts.next().unwrap_or_default();
            let mut parameters = shared.clone();
            for part in parts {
                let malformed = || {
                    FormatError(format!(
                        "{} is not a parameter; write NAME:key=value, as in int8:scale=0.1",
                        quote(part)
                    ))
                };
                let (key, value) = part.split_once('=').ok_or_else(malformed)?;
                parameters.set(key, value)?;
            }
            let name = names::normalize(typed);
            let family = names::family(&name);
            for member in family.unwrap_or(&[&name]) {
                let mut spec = Spec::named(member)?.ok_or_else(|| unknown(typed))?;
                spec.family = family.map(|_| name.clone());
                parameters.apply(&mut spec)?;
                if name.starts_with("quantized") && spec.element.scale.is_none() && !spec.auto_scale
                {
                    let typed = typed.trim();
                    return Err(FormatError(format!(
                        "{typed} needs a scale, as in {typed}:scale=0.1"
                    )));
                }
                specs.push(spec);
            }
        }
        Ok(specs)
    }

    fn named(name: &str) -> Result<Option<Spec>, FormatError> {
        Ok(match Block::named(name) {
            Some((block, element)) => Some(Spec { block: Some(block), ..element.into() }),
            None => names::scalar(name)?.map(Spec::from),
        })
    }

    /// Whether `text` starts with a format's name, whatever follows.
    pub fn is_named_by(text: &str) -> bool {
        let name = names::normalize(text.split([',', ':']).next().unwrap_or_default());
        names::family(&name).is_some() || !matches!(Spec::named(&name), Ok(None))
    }

    /// The name, without scale or zero point.
    pub fn name(&self) -> &str {
        self.block.as_ref().map_or(&self.element.name, |block| block.name)
    }

    /// The format, if it is one scalar format with fixed parameters.
    pub fn scalar(&self) -> Result<&Format, FormatError> {
        self.require_fixed_scale()?;
        match &self.block {
            Some(block) => Err(FormatError(format!(
                "{} is a block format, which has no place here; its elements are {}",
                block.name, self.element
            ))),
            None => Ok(&self.element),
        }
    }

    pub fn require_fixed_scale(&self) -> Result<(), FormatError> {
        match self.auto_scale {
            true => Err(FormatError(
                "scale=auto needs a tensor, so it is for analyze and cast; give the scale as a \
                 number"
                    .into(),
            )),
            false => Ok(()),
        }
    }

    /// The same format under `rule`, if it is an MX format.
    pub fn with_rule(&self, rule: ScaleRule) -> Option<Spec> {
        let block = self.block.as_ref().filter(|block| matches!(block.scaling, Scaling::Mx(_)))?;
        Some(Spec {
            block: Some(Block { name: block.name, scaling: Scaling::Mx(rule) }),
            ..self.clone()
        })
    }

    /// The bytes that `count` elements take: whole blocks with their scales, or bits rounded up.
    pub fn bytes(&self, count: u128) -> u128 {
        let bits = u128::from(self.element.storage_bits());
        match self.block.as_ref().map(|block| block.len() as u128) {
            Some(len) => count.div_ceil(len) * (len * bits / 8 + 1),
            None => (count * bits).div_ceil(8),
        }
    }
}

fn unknown(name: &str) -> FormatError {
    let hint = suggest(&names::normalize(name), names::all());
    FormatError(format!("unknown format {}{hint}; `numbits table` lists the formats", quote(name)))
}

impl From<Format> for Spec {
    fn from(element: Format) -> Spec {
        Spec { element, block: None, auto_scale: false, family: None }
    }
}

impl FromStr for Format {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Format, FormatError> {
        match &Spec::parse_list(text, &Parameters::default())?[..] {
            [spec] => spec.scalar().cloned(),
            specs => Err(FormatError(format!(
                "{} names {}; pick one",
                quote(text),
                list(specs.iter().map(Spec::name))
            ))),
        }
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.block {
            None => write!(f, "{}", self.element)?,
            Some(Block { name, scaling: Scaling::Nv(Some(scale)) }) => write!(f, "{name}:{scale}")?,
            Some(Block { name, scaling: Scaling::Mx(rule) }) if *rule != ScaleRule::default() => {
                write!(f, "{name}:scale-rule={}", rule.name())?;
            }
            Some(block) => f.write_str(block.name)?,
        }
        if self.auto_scale { f.write_str(":scale=auto") } else { Ok(()) }
    }
}
