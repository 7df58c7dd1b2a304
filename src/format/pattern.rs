//! Bit patterns as people and tools write them: `0x3c00`, `16'h3C00`, `0xH3C00`, `0 01111
//! 0000000000`.

use super::{Format, low_bits, names};
use crate::number::Value;
use crate::text::{hex_digit, list, quote};

/// Text that is not a code of the format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct PatternError(String);

/// How to read digits that have no prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Radix {
    Binary = 2,
    Decimal = 10,
    Hex = 16,
}

/// The widest word that is split into lanes.
const MAX_WORD_BITS: u32 = 1 << 14;

/// Prefixes that name a format, with the number of hex digits that follow: LLVM's, then PTX's.
const NAMING_PREFIXES: [(&str, usize, &str); 5] = [
    ("0xH", 4, "f16"),
    ("0xR", 4, "bf16"),
    ("0xK", 20, "f80"),
    ("0f", 8, "f32"),
    ("0d", 16, "f64"),
];

/// A pattern whose prefix has been read. Its digits may hold separators.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern<'a> {
    text: &'a [u8],
    digits: &'a [u8],
    radix: Option<Radix>,
    negative: bool,
    /// The size before Verilog's apostrophe.
    declared_width: Option<u32>,
    named_format: Option<&'static str>,
}

impl<'a> Pattern<'a> {
    /// The code that `text` is in `format`.
    #[inline(always)]
    pub fn read(text: &[u8], radix: Option<Radix>, format: &Format) -> Result<u128, PatternError> {
        match short_hex(text, radix) {
            Some((code, width))
                if code.unbounded_shr(format.width()) == 0
                    && (width != 32 || format.container_shift() == 0) =>
            {
                Ok(code.into())
            }
            _ => Pattern::read_unusual(text, radix, format),
        }
    }

    /// Replaces `lanes` with the codes of the word `text`.
    #[inline]
    pub fn read_lanes(
        text: &[u8],
        radix: Option<Radix>,
        format: &Format,
        high_first: bool,
        lanes: &mut Vec<u128>,
    ) -> Result<(), PatternError> {
        let bits = format.width();
        lanes.clear();
        match short_hex(text, radix) {
            Some((word, width)) if width.is_multiple_of(bits) => lanes.extend(
                (0..width / bits).map(|lane| u128::from(word >> (lane * bits)) & low_bits(bits)),
            ),
            _ => Pattern::parse(text, radix)?.lanes(format, lanes)?,
        }
        high_first.then(|| lanes.reverse());
        Ok(())
    }

    #[inline(never)]
    fn read_unusual(
        text: &[u8],
        radix: Option<Radix>,
        format: &Format,
    ) -> Result<u128, PatternError> {
        let is_plain = radix == Some(Radix::Decimal)
            && (1..20).contains(&text.len())
            && text.iter().all(u8::is_ascii_digit);
        let plain =
            is_plain.then(|| text.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0')));
        match plain.filter(|code| code.unbounded_shr(format.width()) == 0) {
            Some(code) => Ok(code.into()),
            None => Pattern::parse(text, radix)?.code(format),
        }
    }

    pub fn parse(text: &'a [u8], radix: Option<Radix>) -> Result<Pattern<'a>, PatternError> {
        let whole = text.trim_ascii();
        let mut pattern = Pattern {
            text,
            digits: whole,
            radix,
            negative: false,
            declared_width: None,
            named_format: None,
        };
        let after = |prefix: &str| {
            whole
                .split_at_checked(prefix.len())
                .filter(|(start, _)| start.eq_ignore_ascii_case(prefix.as_bytes()))
                .map(|parts| parts.1)
        };
        let hex_only = radix == Some(Radix::Hex);
        let naming = NAMING_PREFIXES.iter().find(|(prefix, digits, _)| {
            whole.len() == prefix.len() + digits
                && after(prefix).is_some()
                && (prefix.len() == 3 || !hex_only)
        });
        if let Some(&(prefix, _, name)) = naming {
            (pattern.digits, pattern.radix, pattern.named_format) =
                (&whole[prefix.len()..], Some(Radix::Hex), Some(name));
        } else if let Some(digits) = after("0x") {
            let suffix = digits.iter().rev().take_while(|byte| b"uUlL".contains(byte)).count();
            (pattern.digits, pattern.radix) = (&digits[..digits.len() - suffix], Some(Radix::Hex));
        } else if let Some(digits) = after("0b").filter(|_| !hex_only) {
            (pattern.digits, pattern.radix) = (digits, Some(Radix::Binary));
        } else if let Some(at) = whole.iter().position(|&byte| byte == b'\'') {
            pattern
                .read_verilog(&whole[..at], &whole[at + 1..])
                .ok_or_else(|| pattern.malformed())?;
        } else if let Some(digits) = after("-").or_else(|| after("\u{2212}")) {
            (pattern.digits, pattern.negative) = (digits, true);
        }
        let limit = pattern.radix.map_or(16, |radix| radix as u8);
        let mut digits = pattern.digit_values().peekable();
        let signed_wrongly =
            pattern.negative && pattern.radix.is_some_and(|radix| radix != Radix::Decimal);
        // Spaces part the fields of a binary pattern. Between other digits they would join two
        // patterns.
        let limit = if whole.contains(&b' ') { 2 } else { limit };
        if digits.peek().is_none() || digits.any(|digit| digit >= limit) || signed_wrongly {
            return Err(pattern.malformed());
        }
        Ok(pattern)
    }

    fn read_verilog(&mut self, size: &[u8], rest: &'a [u8]) -> Option<()> {
        self.declared_width =
            Some(str::from_utf8(size).ok()?.parse::<u16>().ok().filter(|&size| size > 0)?.into());
        let (base, digits) = rest.strip_prefix(b"s").unwrap_or(rest).split_first()?;
        self.digits = digits;
        self.radix = Some(match base.to_ascii_lowercase() {
            b'h' => Radix::Hex,
            b'b' => Radix::Binary,
            b'd' => Radix::Decimal,
            _ => return None,
        });
        Some(())
    }

    fn digit_values(&self) -> impl DoubleEndedIterator<Item = u8> + use<'a> {
        self.digits.iter().filter(|byte| !matches!(byte, b'_' | b' ')).map(|&byte| hex_digit(byte))
    }

    fn error(&self, why: impl std::fmt::Display) -> PatternError {
        PatternError(format!("{} {why}", quote(self.text)))
    }

    fn malformed(&self) -> PatternError {
        let is_number = str::from_utf8(self.text).is_ok_and(|text| text.parse::<Value>().is_ok());
        let cure = if is_number {
            "for a number, use `numbits encode`"
        } else {
            "write it like 0x3c00 or 0b0_01111_0000000000"
        };
        self.error(format_args!("is not a bit pattern; {cure}"))
    }

    /// The radix. Bare digits have one only if they are plainly binary or hex of a width that
    /// `fits`.
    fn radix(&self, fits: impl Fn(Radix, u32) -> bool) -> Result<Radix, PatternError> {
        let count = self.digit_values().count() as u32;
        let guess = match self.digit_values().max() {
            Some(0 | 1) => Some(Radix::Binary),
            Some(10..) => Some(Radix::Hex),
            _ => None,
        };
        self.radix.or(guess.filter(|&radix| !self.negative && fits(radix, count))).ok_or_else(
            || {
                self.error(
                    "could be binary, decimal or hex; write it with 0x or 0b, or pass --radix 2, \
                     10 or 16",
                )
            },
        )
    }

    /// The width that the digits give.
    fn written_width(&self, radix: Radix) -> Option<u32> {
        let digit_bits = (radix != Radix::Decimal).then_some((radix as u32).ilog2());
        self.declared_width.or(digit_bits.map(|bits| bits * self.digit_values().count() as u32))
    }

    fn magnitude(&self, radix: Radix) -> Option<u128> {
        let magnitude = self.digit_values().try_fold(0u128, |sum, digit| {
            sum.checked_mul(radix as u128)?.checked_add(digit.into())
        });
        magnitude
            .filter(|bits| self.declared_width.is_none_or(|width| bits.unbounded_shr(width) == 0))
    }

    pub fn code(&self, format: &Format) -> Result<u128, PatternError> {
        let (width, shift) = (format.width(), format.container_shift());
        if let Some(name) =
            self.named_format.filter(|&name| name != format.name && (name != "f32" || shift == 0))
        {
            return Err(self.error(format_args!(
                "is {name} by its prefix, not {}; use -f {name}, or a plain 0x",
                format.name
            )));
        }
        let radix = self.radix(|radix, count| match radix {
            Radix::Binary => count == width,
            _ => count == format.hex_digits() || 4 * count == width + shift,
        })?;
        let written = self.written_width(radix);
        match self.magnitude(radix) {
            Some(bits) if shift != 0 && written == Some(width + shift) => {
                match bits & low_bits(shift) {
                    0 => Ok(bits >> shift),
                    _ => Err(self.error(
                        "has some of its low 13 bits set, so it is no tf32; read it with -f f32 \
                         --to tf32",
                    )),
                }
            }
            Some(bits) if self.negative && bits <= 1 << (width - 1) => {
                Ok(bits.wrapping_neg() & low_bits(width))
            }
            Some(bits)
                if !self.negative
                    && bits <= low_bits(width)
                    && self.declared_width <= Some(width.next_multiple_of(8)) =>
            {
                Ok(bits)
            }
            _ => {
                let others =
                    list(written.into_iter().flat_map(of_width).map(|format| &format.name));
                let others = if others.is_empty() {
                    others
                } else {
                    format!(", or name a format of its width: {others}")
                };
                Err(self.error(format_args!(
                    "is too wide for the {width} bits of {}; split it into lanes with \
                     --packed{others}",
                    format.name
                )))
            }
        }
    }

    /// The built-in formats that the prefix or the number of digits points to.
    pub fn formats(&self) -> Result<Vec<&'static Format>, PatternError> {
        if let Some(name) = self.named_format {
            return Ok(names::built_in().iter().filter(|format| format.name == name).collect());
        }
        let candidates = |radix, width: u32| {
            let mut formats: Vec<&Format> = of_width(width).collect();
            if formats.is_empty() && radix == Radix::Hex {
                formats.extend(
                    names::built_in().iter().filter(|format| 4 * format.hex_digits() == width),
                );
            }
            formats
        };
        let radix = self
            .radix(|radix, count| !candidates(radix, count * (radix as u32).ilog2()).is_empty())?;
        let width = self
            .written_width(radix)
            .ok_or_else(|| self.error("does not show its width; name a format with -f"))?;
        Some(candidates(radix, width)).filter(|formats| !formats.is_empty()).ok_or_else(|| {
            self.error(format_args!(
                "has {width} bits, as no built-in format does; name a format with -f, or write \
                 the leading zeros"
            ))
        })
    }

    /// Appends the codes of the word's lanes, lowest first.
    fn lanes(&self, format: &Format, lanes: &mut Vec<u128>) -> Result<(), PatternError> {
        let lane_bits = format.storage_bits();
        let radix =
            self.radix(|radix, count| (count * (radix as u32).ilog2()).is_multiple_of(lane_bits))?;
        let width = self.written_width(radix).filter(|_| radix != Radix::Decimal);
        let width = width.ok_or_else(|| {
            self.error("is decimal, so it does not show the word's width; write it in hex")
        })?;
        if width > MAX_WORD_BITS {
            return Err(self.error(format_args!(
                "is wider than the limit of {MAX_WORD_BITS} bits; split it into words"
            )));
        }
        if !width.is_multiple_of(lane_bits) {
            return Err(self.error(format_args!(
                "has {width} bits, which is no whole number of {lane_bits}-bit lanes; write the \
                 leading zeros"
            )));
        }
        let digit_bits = (radix as u32).ilog2();
        let mut digits = self.digit_values().rev();
        let (mut spare, mut spare_bits) = (0u128, 0);
        for _ in 0..width / lane_bits {
            let (mut lane, mut filled) = (0, 0);
            while filled < lane_bits {
                if spare_bits == 0 {
                    (spare, spare_bits) = (digits.next().unwrap_or(0).into(), digit_bits);
                }
                let take = spare_bits.min(lane_bits - filled);
                lane |= (spare & low_bits(take)) << filled;
                (spare, spare_bits, filled) = (spare >> take, spare_bits - take, filled + take);
            }
            if lane & low_bits(format.container_shift()) != 0 {
                return Err(self.error(
                    "has a lane with some of its low 13 bits set, which is no tf32; use -f f32",
                ));
            }
            lanes.push(lane >> format.container_shift());
        }
        match spare != 0 || digits.any(|digit| digit != 0) {
            true => Err(self.error("has more bits than its size says")),
            false => Ok(()),
        }
    }
}

/// The value and the width of a pattern that is a few hex digits and nothing else, as most are.
#[inline(always)]
fn short_hex(text: &[u8], radix: Option<Radix>) -> Option<(u64, u32)> {
    let digits = text.strip_prefix(b"0x").or((radix == Some(Radix::Hex)).then_some(text))?;
    let append = |(code, seen): (u64, u8), &byte: &u8| {
        let digit = hex_digit(byte);
        (code << 4 | u64::from(digit), seen | digit)
    };
    let (code, seen) = digits.iter().fold((0, 0), append);
    (seen < 16 && (1..=16).contains(&digits.len())).then_some((code, 4 * digits.len() as u32))
}

fn of_width(width: u32) -> impl Iterator<Item = &'static Format> {
    names::built_in().iter().filter(move |format| format.width() == width)
}
