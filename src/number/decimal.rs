//! Plain decimal numbers of up to 38 digits: reading them fast, and bracketing them in binary.

use super::estimate::Height;
use super::{Dyadic, Estimate, Ratio};

/// ± `digits` × 10^`exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decimal {
    pub negative: bool,
    pub digits: u128,
    pub exponent: i32,
}

const MAX_POWER: usize = 360;
/// The largest power of five that fits 128 bits.
const MAX_EXACT_POWER: i32 = 55;

/// The leading 128 bits of 10^q, for q from −`MAX_POWER`. They fall short by less than two units.
static POWERS_OF_TEN: [u128; 2 * MAX_POWER + 1] = powers_of_ten();

/// Steps outward from 1 with 192 bits kept, so that the truncations add up to far less than a unit.
const fn powers_of_ten() -> [u128; 2 * MAX_POWER + 1] {
    /// The leading 192 bits of four limbs, the lowest first.
    const fn normalize(limbs: [u64; 4]) -> [u64; 3] {
        let zeros = limbs[3].leading_zeros();
        let mut leading = [0; 3];
        let mut i = 0;
        while i < 3 {
            leading[i] = (((limbs[i + 1] as u128) << 64 | limbs[i] as u128) << zeros >> 64) as u64;
            i += 1;
        }
        leading
    }
    let mut table = [0; 2 * MAX_POWER + 1];
    let (mut up, mut down) = ([0, 0, 1 << 63], [0, 0, 1 << 63]);
    let mut q = 0;
    while q <= MAX_POWER {
        table[MAX_POWER + q] = (up[2] as u128) << 64 | up[1] as u128;
        table[MAX_POWER - q] = (down[2] as u128) << 64 | down[1] as u128;
        let (mut product, mut quotient) =
            ([up[0], up[1], up[2], 0], [0, down[0], down[1], down[2]]);
        let (mut carry, mut rest, mut i) = (0, 0, 0);
        while i < 4 {
            carry += product[i] as u128 * 5;
            product[i] = carry as u64;
            carry >>= 64;
            rest = rest << 64 | quotient[3 - i] as u128;
            quotient[3 - i] = (rest / 5) as u64;
            rest %= 5;
            i += 1;
        }
        (up, down) = (normalize(product), normalize(quotient));
        q += 1;
    }
    table
}

/// 10^`q`, if the table has it.
#[inline(always)]
fn power_of_ten(q: i32) -> Option<Estimate> {
    let low = *POWERS_OF_TEN.get(q.wrapping_add(MAX_POWER as i32) as usize)?;
    // floor(q × log2 10), for every q of the table.
    let exponent = (q * 217_706) >> 16;
    let five_bits = (exponent - q).unsigned_abs() + 1;
    Some(Estimate {
        negative: false,
        exponent,
        low,
        width: if (0..=MAX_EXACT_POWER).contains(&q) { 0 } else { 2 },
        height: if q < 0 { Height(0, five_bits) } else { Height(five_bits, 0) },
    })
}

const TENS: [u64; 17] = {
    let mut tens = [1; 17];
    let mut i = 1;
    while i < tens.len() {
        tens[i] = tens[i - 1] * 10;
        i += 1;
    }
    tens
};

/// The eight bytes from `at`, the first lowest; zeros past the end.
#[inline(always)]
pub(crate) fn eight_bytes(text: &[u8], at: usize) -> u64 {
    #[cold]
    fn near_end(text: &[u8], at: usize) -> u64 {
        text.iter().skip(at).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
    }
    match text.get(at..at + 8) {
        Some(bytes) => u64::from_le_bytes(bytes.try_into().expect("eight bytes")),
        None => near_end(text, at),
    }
}

/// The value and the number of the digits that `bytes` starts with.
#[inline(always)]
fn leading_digits(bytes: u64) -> (u64, usize) {
    const EACH: u64 = u64::MAX / 255;
    let digits = bytes ^ (EACH * b'0' as u64);
    let others = (digits | digits.wrapping_add(EACH * 0x76)) & (EACH * 0x80);
    let count = others.trailing_zeros() / 8;
    let digits = digits.unbounded_shl(64 - 8 * count);
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let quads = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    (quads.wrapping_mul(10_000 << 32 | 1) >> 32, count as usize)
}

/// Appends the digits from `at` to `digits`, and returns where they end. `None` on overflow.
#[inline(never)]
fn long_run(text: &[u8], mut at: usize, mut digits: u128) -> Option<(u128, usize)> {
    loop {
        let (value, count) = leading_digits(eight_bytes(text, at));
        digits = digits.checked_mul(TENS[count].into())?.checked_add(value.into())?;
        at += count;
        if count < 8 {
            return Some((digits, at));
        }
    }
}

impl Decimal {
    /// Reads the first `len` bytes of `text` as `[sign]digits[.digits][e[sign]digits]`, with
    /// `point` for the dot. It is fastest if `text` goes on for 24 more bytes; a digit must not
    /// come next.
    #[inline(always)]
    pub fn parse(text: &[u8], len: usize, point: u8) -> Option<Decimal> {
        let byte = |at: usize| text.get(at).copied().unwrap_or(0);
        let sign =
            |at: usize| (byte(at) == b'-', usize::from((byte(at) == b'-') | (byte(at) == b'+')));
        let (negative, start) = sign(0);

        let (whole, count) = leading_digits(eight_bytes(text, start));
        let (mut digits, mut at) = if count == 8 {
            long_run(text, start + 8, whole.into())?
        } else {
            (whole.into(), start + count)
        };
        let mut digit_count = at - start;
        let mut exponent = 0;
        if byte(at) == point {
            let first = at + 1;
            // Sixteen digits at once, so that the branches do not depend on a number's length.
            let (high, high_count) = leading_digits(eight_bytes(text, first));
            let more =
                std::hint::select_unpredictable(high_count == 8, eight_bytes(text, first + 8), 0);
            let (low, low_count) = leading_digits(more);
            let (fraction, count) = (high * TENS[low_count] + low, high_count + low_count);
            let whole = u64::try_from(digits).ok();
            (digits, at) = match whole {
                Some(whole) => {
                    let digits = u128::from(whole) * u128::from(TENS[count]) + u128::from(fraction);
                    if count == 16 {
                        long_run(text, first + 16, digits)?
                    } else {
                        (digits, first + count)
                    }
                }
                None => long_run(text, first, digits)?,
            };
            digit_count += at - first;
            exponent = -i32::try_from(at - first).ok()?;
        }
        if at != len {
            let (negative, sign_len) = sign(at + 1);
            let (power, count) = leading_digits(eight_bytes(text, at + 1 + sign_len));
            if byte(at) | 0x20 != b'e' || count == 0 || at + 1 + sign_len + count != len {
                return None;
            }
            exponent += if negative { -(power as i32) } else { power as i32 };
        }
        (digit_count > 0).then_some(Decimal { negative, digits, exponent })
    }

    /// `None` if the exponent is far from zero.
    #[inline(always)]
    pub fn estimate(self) -> Option<Estimate> {
        let power = power_of_ten(self.exponent)?;
        let exact = |digits| Estimate::exact(Dyadic::new(self.negative, digits, 0));
        // The usual case needs half the multiplications.
        Some(match u64::try_from(self.digits) {
            Ok(digits @ 1..) => {
                let zeros = digits.leading_zeros();
                let (low, exponent) = (u128::from(digits << zeros) << 64, 63 - zeros as i32);
                Estimate {
                    negative: self.negative,
                    exponent,
                    low,
                    width: 0,
                    height: Height(64 - zeros, 0),
                } * power
            }
            _ => exact(self.digits) * power,
        })
    }

    /// An `f64` within four steps of the number, and the number's height. `None` if the exponent is
    /// far from zero.
    #[inline(always)]
    pub fn approximate(self) -> Option<(f64, Height)> {
        let power = power_of_ten(self.exponent).filter(|power| power.exponent.abs() < 800)?;
        let leading = (((power.exponent + 1022) as u64) << 52) + (power.low >> 75) as u64;
        let digits =
            u64::try_from(self.digits).map_or_else(|_| self.digits as f64, |digits| digits as f64);
        let height = Height(128 - self.digits.leading_zeros() + power.height.0, power.height.1);
        Some((digits * f64::from_bits(leading | u64::from(self.negative) << 63), height))
    }

    pub fn ratio(self) -> Ratio {
        Ratio::decimal(self.negative, self.digits.into(), self.exponent.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_power_of_ten_is_bracketed() {
        for q in -(MAX_POWER as i32)..=MAX_POWER as i32 {
            let exact = Estimate::of(&Ratio::decimal(false, 1u8.into(), q.into()));
            let table = power_of_ten(q).unwrap();
            assert_eq!(
                (table.exponent, table.width == 0),
                (exact.exponent, exact.width == 0),
                "10^{q}"
            );
            assert!(
                table.low <= exact.low && exact.low + exact.width <= table.low + table.width,
                "10^{q}"
            );
            assert!(
                table.height.0.max(1) >= exact.height.0 && table.height.1.max(1) >= exact.height.1,
                "10^{q}"
            );
        }
    }

    #[test]
    fn reads_only_whole_numbers() {
        let parse = |text: &str| Decimal::parse(text.as_bytes(), text.len(), b'.');
        for text in
            ["", "-", ".", "e5", "1e", "1e+", "1.2.3", "1-2", "1e5.0", "--1", "1f", "\u{e9}", "1:"]
        {
            assert_eq!(parse(text), None, "{text}");
        }
        let long = "-123456789012.34567890123456789e-7";
        assert_eq!(
            parse(long),
            Some(Decimal { negative: true, digits: 12345678901234567890123456789, exponent: -24 })
        );
        assert_eq!(parse(&"9".repeat(39)), None);
    }
}
