//! `encode --check`: each line is a value, and the bits that something else made of it.

use anyhow::{Result, bail};

use super::jobs::{Column, Encoder};
use crate::cli::check::{Candidates, Tally, require_row};
use crate::cli::commands::decode::job::split_scale;
use crate::cli::conversion::{Subject, bits};
use crate::cli::job::{Fault, Group};
use crate::cli::options::Formats;
use crate::cli::values::code;
use crate::cli::view::Sink;
use crate::convert::{Encoded, Flags, Position};
use crate::format::{Class, Format, Radix};
use crate::scale::Target;
use crate::stream::Grouping;

pub struct EncodeCandidates {
    encoder: Encoder,
    radix: Option<Radix>,
}

/// Whether `result` is the `observed` code. Any NaN matches any NaN.
#[inline]
pub fn explains(format: &Format, result: Encoded, observed: u128) -> bool {
    let is_nan = |code| format.class(code) == Class::Nan;
    !result.flags.intersects(Flags::NO_NAN)
        && (result.code == observed || (is_nan(result.code) && is_nan(observed)))
}

/// What to show for a result that does not match.
pub fn expected(format: &Format, result: Encoded) -> String {
    if result.flags.intersects(Flags::NO_NAN) {
        "an error".into()
    } else {
        bits(format, result.code)
    }
}

impl EncodeCandidates {
    pub(super) fn new(
        encoder: Encoder,
        formats: &Formats,
        radix: Option<Radix>,
    ) -> Result<EncodeCandidates> {
        let shape = |target: &Target| (target.format().width(), target.block_len());
        if formats.implicit
            || encoder.targets.iter().any(|target| shape(target) != shape(&encoder.targets[0]))
        {
            bail!("--check needs one format, or several of one width; name it with -f");
        }
        Ok(EncodeCandidates { encoder, radix })
    }

    fn judge_block(
        &self,
        group: Group,
        tallies: &mut [Tally],
        sink: &mut Sink,
    ) -> Result<(), Fault> {
        let rows: Vec<Group> = group
            .tokens
            .chunk_by(|a, b| a.line == b.line)
            .map(|tokens| Group { tokens, ..group })
            .collect();
        let observe = |row: &Group| {
            require_row(row, 2, || {
                "a value, then its scale and element, as in 1.5 0x7f:0x3".into()
            })?;
            let (scale, element) = split_scale(row, row.tokens[1], self.radix)?;
            Ok((
                scale,
                code(row, row.tokens[1], element, self.radix, self.encoder.targets[0].format())?,
            ))
        };
        let observed = rows.iter().map(observe).collect::<Result<Vec<_>, Fault>>()?;
        let mut column = Column::default();
        for (target, tally) in self.encoder.targets.iter().zip(tallies) {
            column.fill(
                &self.encoder.literals,
                &group,
                rows.iter().map(|row| row.tokens[0]),
                group.index / 2,
                target,
            )?;
            for ((row, &result), &(scale, code)) in rows.iter().zip(&column.elements).zip(&observed)
            {
                sink.raised |= result.flags;
                let matches = scale == column.scales[0]
                    && (explains(target.format(), result, code)
                        || target.decode(scale, 0).is_nan());
                tally.count(matches, row, || {
                    format!("{:#04x}:{}", column.scales[0], expected(target.format(), result))
                });
            }
        }
        Ok(())
    }
}

impl Candidates for EncodeCandidates {
    fn subjects(&self) -> Vec<Subject<'_>> {
        self.encoder
            .targets
            .iter()
            .enumerate()
            .map(|(id, target)| Subject::of(target, id))
            .collect()
    }

    fn grouping(&self) -> Grouping {
        self.encoder.targets[0]
            .blocks()
            .map_or(Grouping::Line, |blocks| Grouping::Count(2 * blocks.block.len()))
    }

    #[inline]
    fn judge(&self, group: Group, tallies: &mut [Tally], sink: &mut Sink) -> Result<(), Fault> {
        let Encoder { targets, literals, .. } = &self.encoder;
        if targets[0].blocks().is_some() {
            return self.judge_block(group, tallies, sink);
        }
        require_row(&group, 2, || "a value, then its bits".into())?;
        let value = literals.value(&group, group.tokens[0], targets[0].format())?;
        let observed = code(
            &group,
            group.tokens[1],
            group.text(group.tokens[1])?,
            self.radix,
            targets[0].format(),
        )?;
        for (target, tally) in targets.iter().zip(tallies) {
            let plan = target.plan();
            let result = plan.convert(&value, plan.random(Position::at(group.index / 2)));
            sink.raised |= result.flags;
            tally.count(explains(&plan.format, result, observed), &group, || {
                expected(&plan.format, result)
            });
        }
        Ok(())
    }
}
