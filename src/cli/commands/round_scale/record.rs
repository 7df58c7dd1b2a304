//! The record of one rounded scale.

use crate::cli::cards;
use crate::cli::conversion::{Origin, write_bits, write_flags, write_shown};
use crate::cli::view::{Field, MemoKey, Page, Record};
use crate::convert::Flags;
use crate::format::{Format, Scaling};
use crate::number::{Kind, Value, print};
use crate::round::Mode;
use crate::scale::power::{PowerRule, torchao, two_to};

pub struct Rounded<'a> {
    pub origin: Origin<'a>,
    pub from: &'a Format,
    /// The input as `from` holds it.
    pub input: Value,
    pub read_flags: Flags,
    pub rule: &'a PowerRule,
    pub value: Value,
    pub id: usize,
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
    pub fn flags(&self) -> Flags {
        let own = match (self.value.kind(), self.input.kind()) {
            (Kind::QuietNan, Kind::Finite | Kind::Infinite) => Flags::INVALID,
            (Kind::Infinite, Kind::Finite) => Flags::OVERFLOWED,
            _ if matches!(self.rule, PowerRule::For(_)) => Flags::NONE,
            _ => Flags::INEXACT
                .when(self.input.dyadic().is_some_and(|x| x.significand.count_ones() > 1)),
        };
        self.read_flags | own
    }
}

impl Record for Rounded<'_> {
    fn write(&self, field: Field, out: &mut Vec<u8>) {
        let fit = if let PowerRule::For(fit) = self.rule { Some(fit) } else { None };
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
            (Field::Round, PowerRule::Power(Mode::NearestAway), _) => write_shown(out, "nearest"),
            (Field::Round, PowerRule::Power(mode), _) => write_shown(out, mode.name()),
            (Field::Round, PowerRule::Torchao, _) => write_shown(out, Mode::Down.name()),
            (Field::Like, PowerRule::Torchao, _) => {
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
        if let PowerRule::For(fit) = self.rule {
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
