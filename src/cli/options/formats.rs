//! `-f`, and the options that are short for a format's parameters.

use anyhow::{Result, bail};

use super::{Offering, items};
use crate::cli::view::{Layout, View};
use crate::format::{Parameters, ScaleRule, Spec, names};
use crate::text::{list, quote};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct FormatOptions {
    /// A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them
    #[arg(
        short,
        long,
        value_name = "FORMATS",
        value_parser = Offering::FORMATS,
        hide_possible_values = true
    )]
    pub format: Vec<String>,
    /// The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto
    #[arg(long, value_name = "S", help_heading = "Format parameters")]
    pub scale: Option<String>,
    /// The stored integer that stands for zero
    #[arg(long, value_name = "Z", help_heading = "Format parameters")]
    pub zero_point: Option<String>,
    /// A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it
    #[arg(long, value_name = "N", help_heading = "Format parameters")]
    pub log2_scale: Option<String>,
    /// How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all
    #[arg(
        long,
        value_name = "RULES",
        value_parser = Offering::SCALE_RULES,
        hide_possible_values = true,
        help_heading = "Format parameters"
    )]
    pub scale_rule: Vec<String>,
}

/// The formats that a command works in.
#[derive(Clone, Debug)]
pub struct Formats {
    pub specs: Vec<Spec>,
    /// Whether they are the command's own choice.
    pub implicit: bool,
}

impl FormatOptions {
    pub fn has_parameters(&self) -> bool {
        self.scale.is_some() || self.zero_point.is_some() || self.log2_scale.is_some()
    }

    /// The named formats or, if there are none, those of `default`.
    pub fn resolve(&self, default: &str) -> Result<Formats> {
        let implicit = self.format.is_empty();
        if implicit && self.has_parameters() {
            bail!("a scale or a zero point belongs to a format; name one with -f");
        }
        let mut shared = Parameters::default();
        for (key, value) in [
            ("scale", &self.scale),
            ("zero-point", &self.zero_point),
            ("log2-scale", &self.log2_scale),
        ] {
            value.as_ref().map_or(Ok(()), |value| shared.set(key, value))?;
        }
        let text = if implicit { default.to_owned() } else { self.format.join(",") };
        let specs = if implicit && text.is_empty() {
            Vec::new()
        } else {
            Spec::parse_list(&text, &shared)?
        };
        if specs.len() > MAX_FORMATS {
            bail!("at most {MAX_FORMATS} formats can be compared at once");
        }
        Ok(Formats { specs: self.with_scale_rules(specs)?, implicit })
    }

    fn with_scale_rules(&self, specs: Vec<Spec>) -> Result<Vec<Spec>> {
        let mut rules = Vec::new();
        for name in items(&self.scale_rule) {
            let before = rules.len();
            rules.extend(
                ScaleRule::ALL
                    .into_iter()
                    .filter(|rule| name == "all" || rule.name().eq_ignore_ascii_case(name)),
            );
            if rules.len() == before {
                bail!(
                    "unknown scale rule {}; the rules are {}",
                    quote(name),
                    list(ScaleRule::ALL.map(ScaleRule::name))
                );
            }
        }
        if rules.is_empty() {
            return Ok(specs);
        }
        if self.format.iter().any(|format| format.contains("rule=")) {
            bail!("scale-rule is given twice; keep one");
        }
        if specs.iter().all(|spec| spec.with_rule(rules[0]).is_none()) {
            bail!("--scale-rule is for MX formats, such as mxfp8 and mxfp4");
        }
        let under_rules = |spec: Spec| {
            rules
                .iter()
                .map(|&rule| spec.with_rule(rule))
                .collect::<Option<Vec<_>>>()
                .unwrap_or(vec![spec])
        };
        Ok(specs.into_iter().flat_map(under_rules).collect())
    }
}

const MAX_FORMATS: usize = 100;

impl Formats {
    /// Checks that a reader of `layout` can tell which format each result is in.
    pub fn suit(&self, layout: &Layout) -> Result<()> {
        if layout.view == View::Plain { self.require_named_one_by_one() } else { Ok(()) }
    }

    /// For a view without labels, where a reader could not tell which result is which.
    pub fn require_named_one_by_one(&self) -> Result<()> {
        let why = "the plain view has no labels, so it needs its formats named one by one";
        if self.implicit {
            bail!("{why}; name them, as in -f bf16, or pass --table, --csv or --json");
        }
        if let Some(family) = self.specs.iter().find_map(|spec| spec.family.as_deref()) {
            bail!(
                "{family} is a family, and {why}: -f {}",
                names::family(family).unwrap_or_default().join(",")
            );
        }
        Ok(())
    }

    /// The one format that `user` takes.
    pub fn only(&self, user: &str) -> Result<&Spec> {
        match &self.specs[..] {
            [spec] if !self.implicit => Ok(spec),
            _ if self.implicit => bail!("{user} needs a format; name one, as in -f e4m3fn"),
            specs => bail!(
                "{user} takes one format; pick one of {}",
                list(specs.iter().map(Spec::to_string))
            ),
        }
    }

    pub fn has_blocks(&self) -> bool {
        self.specs.iter().any(|spec| spec.block.is_some())
    }
}
