//! Numbers as text. Whatever is printed here parses back unchanged, unless it is marked as cut.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};

use super::{Decimal, Dyadic, Kind, Ratio, Repr, Value};

/// The powers of ten that are written without an exponent.
const POSITIONAL: std::ops::Range<i64> = -7..21;
/// Enough 64-bit limbs for the fraction of any f64.
const FRACTION_LIMBS: usize = 17;

/// What `write` appends to an empty buffer.
pub fn text(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut out = Vec::new();
    write(&mut out);
    String::from_utf8_lossy(&out).into_owned()
}

#[inline]
pub fn integer(out: &mut Vec<u8>, n: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(n).as_bytes());
}

/// Every digit of `value`; `n/d` if they never end.
pub fn exact(out: &mut Vec<u8>, value: &Value) {
    match &value.0 {
        Repr::Decimal(x) if x.exponent.abs() < 1 << 20 => decimal(out, *x),
        Repr::Decimal(x) => ratio(out, &x.ratio()),
        Repr::Dyadic(x) => dyadic(out, *x),
        Repr::Ratio(x) => ratio(out, x),
    }
}

pub fn decimal(out: &mut Vec<u8>, x: Decimal) {
    let start = sign(out, x.negative);
    integer(out, x.digits);
    place_point(out, start, x.exponent.into(), POSITIONAL);
}

/// Writes the sign without a branch, and returns where the digits start.
#[inline]
fn sign(out: &mut Vec<u8>, negative: bool) -> usize {
    out.push(b'-');
    out.truncate(out.len() - usize::from(!negative));
    out.len()
}

/// Writes an infinity or a NaN, and says whether `x` was one.
fn special(out: &mut Vec<u8>, x: Dyadic) -> bool {
    match x.kind {
        Kind::Finite => return false,
        Kind::Infinite => out.extend_from_slice(if x.negative { b"-inf" } else { b"inf" }),
        Kind::QuietNan | Kind::SignallingNan => out.extend_from_slice(b"nan"),
    }
    true
}

fn dyadic(out: &mut Vec<u8>, x: Dyadic) {
    if special(out, x) {
        return;
    }
    let Dyadic { negative, significand, exponent, .. } = x.trimmed();
    let places = exponent.unsigned_abs();
    if exponent >= 0 && places <= significand.leading_zeros() {
        return decimal(out, Decimal { negative, digits: significand << places, exponent: 0 });
    }
    let limbs = places.div_ceil(64) as usize;
    if exponent >= 0 || limbs > FRACTION_LIMBS {
        return ratio(out, &x.into());
    }
    let start = sign(out, negative);
    let whole = significand.unbounded_shr(places);
    match u8::try_from(whole) {
        Ok(digit @ 0..10) => out.push(b'0' + digit),
        _ => integer(out, whole),
    }
    let positional = POSITIONAL.contains(&(i64::from(x.log2()) / 3));
    if positional {
        out.push(b'.');
    }
    // The fraction, with its binary point above the last limb. Each multiplication pushes out
    // digits.
    let (bits, shift) = (significand ^ whole.unbounded_shl(places), 64 * limbs as u32 - places);
    let mut fraction = [0u64; FRACTION_LIMBS];
    fraction[..3].copy_from_slice(&[
        (bits << shift) as u64,
        (bits << shift >> 64) as u64,
        bits.unbounded_shr(128 - shift) as u64,
    ]);
    let end = out.len() + places as usize;
    while out.len() < end {
        let mut carry = 0;
        for limb in &mut fraction[..limbs] {
            let product = u128::from(*limb) * 10u128.pow(16) + u128::from(carry);
            (*limb, carry) = (product as u64, (product >> 64) as u64);
        }
        out.extend_from_slice(&sixteen_digits(carry));
    }
    out.truncate(end);
    if !positional {
        place_point(out, start, exponent.into(), POSITIONAL);
    }
}

fn sixteen_digits(n: u64) -> [u8; 16] {
    // Halves, quarters and eighths of the number sit side by side, and divide together.
    let eight = |n: u64| {
        let fours = (n / 10_000) | (n % 10_000) << 32;
        let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
        let twos = hundreds | (fours - 100 * hundreds) << 16;
        let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
        u128::from(tens | (twos - 10 * tens) << 8 | 0x3030_3030_3030_3030)
    };
    (eight(n / 100_000_000) | eight(n % 100_000_000) << 64).to_le_bytes()
}

fn ratio(out: &mut Vec<u8>, x: &Ratio) {
    if x.is_far() {
        return out.extend_from_slice(b"not computed");
    }
    let start = sign(out, x.negative);
    let fives_in = |x: &Ratio| {
        let fives = ((x.parts().1.bit_len() - 1) as f64 / 5f64.log2()).ceil() as usize;
        (*x.parts().1 == UBig::from(5u8).pow(fives)).then_some(fives)
    };
    // Reducing a long fraction is slow, and one that was typed in decimal does not need it.
    let x = if fives_in(x).is_some() { x } else { &x.reduced() };
    let (above, below) = x.aligned(0);
    let Some(fives) = fives_in(x) else {
        return out.extend_from_slice(format!("{above}/{below}").as_bytes());
    };
    let twos = below.trailing_zeros().unwrap_or(0);
    let places = twos.max(fives);
    let digits = (above << (places - twos)) * UBig::from(5u8).pow(places - fives);
    out.extend_from_slice(digits.to_string().as_bytes());
    place_point(out, start, -(places as i64), POSITIONAL);
}

/// Turns the digits from `start` on, which are to be multiplied by 10^`exponent`, into a number.
fn place_point(out: &mut Vec<u8>, start: usize, exponent: i64, positional: std::ops::Range<i64>) {
    let Some(first) = out[start..].iter().position(|&digit| digit != b'0') else {
        return out.truncate(start + 1);
    };
    if first > 0 {
        out.drain(start..start + first);
    }
    let leading = exponent + (out.len() - start) as i64 - 1;
    if exponent == 0 && positional.contains(&leading) {
        return;
    }
    while out.last() == Some(&b'0') {
        out.pop();
    }
    let whole_digits = if positional.contains(&leading) { leading + 1 } else { 1 };
    let count = (out.len() - start) as i64;
    if whole_digits <= 0 {
        let zeros = &b"0.0000000"[..(2 - whole_digits) as usize];
        out.extend_from_slice(zeros);
        out.copy_within(start..start + count as usize, start + zeros.len());
        out[start..start + zeros.len()].copy_from_slice(zeros);
    } else if whole_digits < count {
        out.insert(start + whole_digits as usize, b'.');
    } else {
        out.resize(start + whole_digits as usize, b'0');
    }
    if !positional.contains(&leading) {
        out.push(b'e');
        integer(out, leading);
    }
}

/// The first `count` (at most 38) digits of `x`, and what is left as a fraction of the last one.
pub fn leading_digits(x: &Ratio, count: u32) -> (Decimal, UBig, UBig) {
    let mut exponent =
        (x.log2() as f64 * std::f64::consts::LOG10_2).floor() as i64 + 1 - i64::from(count);
    loop {
        let (above, below) = x.aligned(-exponent);
        let fives = UBig::from(5u8).pow(exponent.unsigned_abs() as usize);
        let (above, below) =
            if exponent < 0 { (above * fives, below) } else { (above, below * fives) };
        let (digits, rest) = above.div_rem(&below);
        match u128::try_from(digits) {
            Ok(digits) if digits < 10u128.pow(count) => {
                return (
                    Decimal { negative: x.negative, digits, exponent: exponent as i32 },
                    rest,
                    below,
                );
            }
            _ => exponent += 1,
        }
    }
}

/// `x`, which must not be far, to `count` significant digits.
pub fn rounded(out: &mut Vec<u8>, x: &Ratio, count: u32) {
    if x.is_zero() {
        return out.push(b'0');
    }
    let (digits, rest, unit) = leading_digits(x, count);
    let start = sign(out, x.negative);
    integer(out, digits.digits + u128::from(rest << 1 >= unit));
    place_point(out, start, digits.exponent.into(), -4..i64::from(count).max(6));
}

/// Up to 17 digits of `x`, or nothing if it is not finite or is too far out to print.
pub fn measure(out: &mut Vec<u8>, x: &Value) {
    match x.to_f64() {
        nearest if nearest.is_normal() => shortest(out, nearest),
        _ => x.near_ratio().into_iter().for_each(|x| rounded(out, &x, 17)),
    }
}

/// The fewest digits that give back a finite `x`.
#[inline]
pub fn shortest(out: &mut Vec<u8>, x: impl zmij::Float) {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(x);
    out.extend_from_slice(text.strip_suffix(".0").unwrap_or(text).as_bytes());
}

/// The low `count` (at least one) hex digits of `bits`.
#[inline(always)]
pub fn hex(out: &mut Vec<u8>, bits: u128, count: u32) {
    #[inline(always)]
    fn up_to_eight(out: &mut Vec<u8>, bits: u32, count: u32) {
        const EACH: u64 = u64::MAX / 255;
        let bits = u64::from(bits << (32 - 4 * count));
        let bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
        let bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
        let digits = (bits | bits << 4) & (EACH * 0xf);
        let letters = (digits + EACH * 6) >> 4 & EACH;
        let end = out.len() + count as usize;
        out.extend_from_slice(&(digits + EACH * u64::from(b'0') + letters * 39).to_be_bytes());
        out.truncate(end);
    }
    if count <= 8 {
        return up_to_eight(out, bits as u32, count);
    }
    for group in (0..count.div_ceil(8)).rev() {
        up_to_eight(out, (bits >> (32 * group)) as u32, (count - 8 * group).min(8));
    }
}

/// The low `count` bits of `bits`.
pub fn binary(out: &mut Vec<u8>, bits: u128, count: u32) {
    for byte in (0..count.div_ceil(8)).rev() {
        let width = (count - 8 * byte).min(8);
        let bits = u64::from(((bits >> (8 * byte)) as u8) << (8 - width));
        let spread = bits.wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101;
        let end = out.len() + width as usize;
        out.extend_from_slice(&(spread | 0x3030_3030_3030_3030).to_le_bytes());
        out.truncate(end);
    }
}

/// As C's `%a`: `0x1.9ap-4`.
pub fn hexfloat(out: &mut Vec<u8>, x: Dyadic) {
    if special(out, x) {
        return;
    }
    sign(out, x.negative);
    if x.is_zero() {
        return out.extend_from_slice(b"0x0p+0");
    }
    out.extend_from_slice(b"0x1");
    let fraction = x.significand << x.significand.leading_zeros() << 1;
    if fraction != 0 {
        let count = 32 - fraction.trailing_zeros() / 4;
        out.push(b'.');
        hex(out, fraction >> (128 - 4 * count), count);
    }
    out.extend_from_slice(if x.log2() < 0 { b"p" } else { b"p+" });
    integer(out, x.log2());
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn notation_follows_size() {
        for (input, shown) in [
            ("0.00000012", "0.00000012"),
            ("0.000000012", "1.2e-8"),
            ("1e20", "100000000000000000000"),
            ("10e20", "1e21"),
            ("-000.000", "-0"),
            ("12.500", "12.5"),
            ("0x1p-24", "5.9604644775390625e-8"),
            ("1/80", "0.0125"),
            ("-4/6", "-2/3"),
        ] {
            assert_eq!(input.parse::<Value>().unwrap().to_string(), shown);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(5_000))]

        #[test]
        fn limbs_agree_with_big_integers(negative: bool, bits: u128, width in 0..128u32, exponent in prop_oneof![-130..20, -1200..200]) {
            let x = Dyadic::new(negative, bits >> width, exponent);
            prop_assert_eq!(text(|out| dyadic(out, x)), text(|out| ratio(out, &x.into())));
            let hexfloat: Value = text(|out| hexfloat(out, x)).parse().unwrap();
            prop_assert_eq!(hexfloat.ratio().unwrap(), x.into());
        }

        #[test]
        fn digits_agree_with_std(bits: u128, count in 1..=32usize) {
            prop_assert_eq!(text(|out| hex(out, bits, count as u32)), &format!("{bits:032x}")[32 - count..]);
            prop_assert_eq!(text(|out| binary(out, bits, 3 * count as u32)), &format!("{bits:0128b}")[128 - 3 * count..]);
        }
    }
}
