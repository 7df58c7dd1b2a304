//! The random bits of stochastic rounding: a hash of the seed and a value's position.

/// Where a value stands in the input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Position {
    /// The tensor, or the step of an expression.
    pub series: u64,
    pub index: u64,
}

impl Position {
    #[inline]
    pub fn at(index: u64) -> Position {
        Position { series: 0, index }
    }

    #[inline]
    pub fn plus(self, offset: usize) -> Position {
        Position { index: self.index + offset as u64, ..self }
    }

    /// All but the low 32 bits of the index, hashed with the seed.
    #[inline]
    pub fn key(self, seed: u64) -> Key {
        let mix = |x: u64| {
            let x = (x ^ x >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
            let x = (x ^ x >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
            x ^ x >> 32
        };
        let place = self.series.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(self.index >> 32);
        let hash = mix(mix(seed ^ 0x243f_6a88_85a3_08d3).wrapping_add(place));
        Key(hash as u32, (hash >> 32) as u32)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Key(u32, u32);

impl Key {
    /// 32-bit steps, so that it vectorises. Each is a bijection, so the bits are uniform.
    #[inline(always)]
    pub fn random(self, index: u32) -> u32 {
        let x = index.wrapping_mul(0x9e37_79b1).wrapping_add(self.0);
        let x = (x ^ x >> 16).wrapping_mul(0x7feb_352d).wrapping_add(self.1);
        let x = (x ^ x >> 15).wrapping_mul(0x846c_a68b);
        x ^ x >> 16
    }
}
