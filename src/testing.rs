//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::convert::Rounding;
use crate::convert::profile::LIBRARIES;
use crate::format::{Format, low_bits};
use crate::round::Mode;

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(754), failure_persistence: None, ..Config::default() }
}

/// A seeded source of numbers, for tests that loop over many formats.
pub struct Numbers(u64);

impl Numbers {
    pub fn new(seed: u64) -> Numbers {
        Numbers(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0.wrapping_mul(0x2545_f491_4f6c_dd1d)
    }

    pub fn below(&mut self, limit: u64) -> u64 {
        (self.bits() >> 11) % limit
    }

    pub fn code(&mut self, format: &Format) -> u128 {
        (u128::from(self.bits()) << 64 | u128::from(self.bits())) & low_bits(format.width())
    }

    /// A value of `format` or a midpoint, moved by up to two steps of an `f64`; or any `f64` at
    /// all.
    pub fn hard_case(&mut self, format: &Format) -> f64 {
        let code = self.code(format);
        let value = format.decode(code).to_f64();
        let next =
            format.neighbour(code, true).map_or(value * 1.1, |code| format.decode(code).to_f64());
        let base = match self.below(8) {
            0 => return f64::from_bits(self.bits()),
            1 => {
                return [0.0, -0.0, f64::INFINITY, f64::NEG_INFINITY, -f64::NAN, 1e-40, -5e-324]
                    [self.below(7) as usize];
            }
            2 | 3 => value,
            4 => value + (next - value) * self.below(1000) as f64 / 1000.0,
            _ => value / 2.0 + next / 2.0,
        };
        f64::from_bits(
            base.to_bits().wrapping_add([0, 0, 0, 1, 2, u64::MAX][self.below(6) as usize]),
        )
    }
}

/// Every mode alone, then each other option.
pub fn roundings() -> Vec<Rounding> {
    let modes = Mode::DETERMINISTIC
        .into_iter()
        .chain([Mode::Stochastic])
        .map(|mode| Rounding { mode, ..Rounding::default() });
    let via = ["f32", "bf16", "f16", "e4m3fn"]
        .map(|name| Rounding { via: Some(Format::named(name)), ..Rounding::default() });
    let like = LIBRARIES.map(|library| Rounding { like: Some(library), ..Rounding::default() });
    let others = [
        Rounding { saturate: true, ..Rounding::default() },
        Rounding { flush_to_zero: true, ..Rounding::default() },
    ];
    modes.chain(via).chain(like).chain(others).collect()
}
