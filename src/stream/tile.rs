//! Many tokens at once as `f64`s, for the vector kernels to round.

use multiversion::multiversion;
use wide::{i8x16, i16x8, i32x4, i32x8};

use super::{Batch, Notation, Token};
use crate::convert::Blur;
use crate::number::{Decimal, Height, Value, short_hexfloat};

/// Digits, a power of ten and their product are each rounded, by five steps in all at most.
const MARGIN: u32 = 8;

/// The 16 bytes from index n have their last n set.
static LAST_BYTES: [u8; 32] = {
    let (mut bytes, mut at) = ([0; 32], 16);
    while at < 32 {
        bytes[at] = 0xff;
        at += 1;
    }
    bytes
};

const TENTHS: [f64; 16] = [
    1e0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14,
    1e-15,
];

#[inline(always)]
fn load(bytes: &[u8]) -> i8x16 {
    bytemuck::pod_read_unaligned(&bytes[..16])
}

/// The sign, the digits and the decimal places of `[-]digits[.digits]`, if that is at most 16 bytes
/// after the sign.
#[inline(always)]
fn short_decimal(text: &[u8], token: Token, point: u8) -> Option<(bool, u64, usize)> {
    let (start, end) = (token.start as usize, token.end as usize);
    let window = text.get(end.checked_sub(17)?..end)?;
    let negative = *text.get(start)? == b'-';
    let len = (end - start).wrapping_sub(usize::from(negative));
    if !(1..=16).contains(&len) {
        return None;
    }
    // The bytes before the point move up by one, to close the gap.
    let (bytes, earlier) = (load(&window[1..]), load(window));
    let points =
        bytes.simd_eq(i8x16::splat(point.cast_signed())).to_bitmask() & 0xffff << (16 - len);
    let after = ((points as u16).leading_zeros() as usize).min(16);
    let count = len - usize::from(points != 0);
    let stays = load(&LAST_BYTES[after..]);
    let digits = ((bytes & stays | earlier & !stays) - i8x16::splat(b'0'.cast_signed()))
        & load(&LAST_BYTES[count..]);
    if (digits | (i8x16::splat(9) - digits)).to_bitmask() != 0 || count == 0 {
        return None;
    }
    let pairs: i16x8 = bytemuck::cast(digits);
    let pairs: i16x8 = (pairs * i16x8::splat(10 << 8 | 1)) >> 8;
    let fours = pairs.dot(i16x8::from_array([100, 1, 100, 1, 100, 1, 100, 1]));
    let fours = i16x8::from_i32x8_saturate(bytemuck::cast::<[i32x4; 2], i32x8>([fours; 2]));
    let [high, low, ..] =
        fours.dot(i16x8::from_array([10_000, 1, 10_000, 1, 0, 0, 0, 0])).to_array();
    Some((negative, high as u64 * 100_000_000 + low as u64, after & 15))
}

/// Any plain decimal, one with the suffix `f`, or a hex float.
#[inline(always)]
fn longer_number(text: &[u8], token: Token, point: u8) -> Option<(f64, Height)> {
    let (rest, len) = (text.get(token.start as usize..)?, (token.end - token.start) as usize);
    if point == b'.' && rest.get(usize::from(rest.starts_with(b"-")) + 1) == Some(&b'x') {
        let x = short_hexfloat(&rest[..len])?;
        return Some((x.exact_f64()?, Height(128 - x.significand.leading_zeros(), 0)));
    }
    if !rest[..len].ends_with(b"f") {
        return Decimal::parse(rest, len, point)?.approximate();
    }
    let (nearby, _) = Decimal::parse(rest, len - 1, point)?.approximate()?;
    let [low, high] = [1.0 - 1e-14, 1.0 + 1e-14].map(|factor| (nearby * factor) as f32);
    (low == high && low.is_finite()).then(|| (low.into(), Height(f32::MANTISSA_DIGITS, 0)))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn approximate(
    text: &[u8],
    tokens: &[Token],
    stride: usize,
    point: u8,
    values: &mut [f64],
) -> (Height, bool) {
    let (mut all_digits, mut most_places, mut height, mut unusual) = (0, 0, Height(0, 0), false);
    for (at, value) in values.iter_mut().enumerate() {
        let token = tokens[at * stride];
        if let Some((negative, digits, places)) = short_decimal(text, token, point) {
            *value = f64::from_bits(
                (digits as i64 as f64 * TENTHS[places]).to_bits() | u64::from(negative) << 63,
            );
            (all_digits, most_places) = (all_digits | digits, most_places.max(places));
            continue;
        }
        let (nearby, own) = longer_number(text, token, point).unwrap_or((f64::NAN, height));
        (*value, height) = (nearby, Height(height.0.max(own.0), height.1.max(own.1)));
        unusual |= nearby.is_nan();
    }
    (
        Height(
            height.0.max(64 - all_digits.leading_zeros()),
            height.1.max(most_places as u32 * 7 / 3 + 1),
        ),
        unusual,
    )
}

impl Notation {
    /// Fills `values` with every `stride`th token, and says how near they are. `unusual` reads a
    /// token that is no plain decimal. Returns how many values come before the first that it
    /// refuses.
    pub fn approximate(
        self,
        batch: &Batch,
        tokens: &[Token],
        stride: usize,
        values: &mut [f64],
        unusual: impl Fn(Token) -> Option<Value>,
    ) -> (usize, Blur) {
        let (height, has_unusual) = approximate(&batch.text, tokens, stride, self.point(), values);
        let mut blur = Blur { margin: MARGIN, height };
        for (at, value) in values
            .iter_mut()
            .enumerate()
            .take_while(|_| has_unusual)
            .filter(|(_, value)| value.is_nan())
        {
            let Some(exact) = unusual(tokens[at * stride]) else { return (at, blur) };
            let bits = exact.dyadic().map(|x| 128 - x.trimmed().significand.leading_zeros());
            blur.height.0 = blur.height.0.max(bits.unwrap_or(128));
            *value = Some(exact.to_f64())
                .filter(|nearest| nearest.is_normal() || exact.is_zero())
                .unwrap_or(f64::NAN);
        }
        (values.len(), blur)
    }
}
