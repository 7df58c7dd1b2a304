//! π, ln 2 and the coefficients of Stirling's series, each kept at the best precision asked for so
//! far.

use std::cell::RefCell;

use dashu_int::{IBig, UBig};

use super::{Ball, Interval};
use crate::number::Ratio;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Constant {
    Pi,
    Ln2,
    /// B(2n) / (2n (2n − 1)) for n = k + 1, where B are the Bernoulli numbers.
    Stirling(usize),
}

/// Enough terms of Stirling's series for `bits`, at arguments of `bits` / 4 and more.
pub(super) fn stirling_terms(bits: u32) -> usize {
    bits as usize / 6 + 8
}

thread_local! {
    static KNOWN: RefCell<[Option<(u32, Ball)>; 2]> = const { RefCell::new([None, None]) };
    static STIRLING: RefCell<Vec<Ratio>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn get(constant: Constant, bits: u32) -> Ball {
    let cached = |slot: usize, compute: fn(u32) -> Ball| {
        KNOWN.with_borrow_mut(|known| {
            let bits_known = bits.next_multiple_of(512) + 64;
            known[slot].take_if(|(known, _)| *known < bits_known);
            known[slot].get_or_insert_with(|| (bits_known, compute(bits_known))).1.with_bits(bits)
        })
    };
    match constant {
        // Machin's formula.
        Constant::Pi => cached(0, |bits| {
            arc_of_inverse(5, true, bits).scaled(4) - arc_of_inverse(239, true, bits).scaled(2)
        }),
        Constant::Ln2 => cached(1, |bits| arc_of_inverse(3, false, bits).scaled(1)),
        Constant::Stirling(k) => STIRLING.with_borrow_mut(|known| {
            if k >= known.len() {
                *known = stirling_coefficients(stirling_terms(bits));
            }
            known
                .get(k)
                .map_or_else(|| Ball::lost(bits), |coefficient| Ball::of_ratio(coefficient, bits))
        }),
    }
}

/// atan(1/n) if the series `alternates`, and otherwise atanh(1/n).
fn arc_of_inverse(n: u32, alternates: bool, bits: u32) -> Ball {
    let (mut power, mut sum, mut terms) = ((UBig::ONE << bits as usize) / n, IBig::ZERO, 0u32);
    while !power.is_zero() {
        let term = IBig::from(&power / (2 * terms + 1));
        sum += if alternates && terms % 2 == 1 { -term } else { term };
        power /= n * n;
        terms += 1;
    }
    // Each term is truncated by less than a unit, and those left out add up to less than two.
    Ball::new(sum, (terms + 2).into(), -i64::from(bits), bits)
}

/// From the tangent numbers T(n): B(2n) = ±2n T(n) / (4^n (4^n − 1)).
fn stirling_coefficients(count: usize) -> Vec<Ratio> {
    let mut tangent = vec![UBig::ONE; count];
    for n in 1..count {
        tangent[n] = &tangent[n - 1] * n;
    }
    for k in 1..count {
        for n in k..count {
            tangent[n] = &tangent[n - 1] * (n - k) + &tangent[n] * (n - k + 2);
        }
    }
    let coefficient = |(k, tangent): (usize, UBig)| {
        let twice = 2 * (k + 1);
        Ratio::new(k % 2 == 1, tangent, ((UBig::ONE << twice) - 1u8) * (twice - 1), -(twice as i64))
    };
    tangent.into_iter().enumerate().map(coefficient).collect()
}
