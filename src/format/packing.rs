//! Codes as bytes: several to a byte, or several bytes to a code.

use super::{Format, low_bits};

/// How a format's codes lie in raw data.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packing {
    width: u32,
    shift: u32,
    /// The bytes in a word.
    pub bytes: usize,
    /// The codes in a word: more than one only for 1-, 2- and 4-bit formats.
    pub lanes: usize,
    high_first: bool,
    big_endian: bool,
}

impl Packing {
    /// Little-endian, with the first code in the low bits.
    pub fn of(format: &Format) -> Packing {
        let width = format.width();
        Packing {
            width,
            shift: format.container_shift(),
            bytes: format.storage_bits().div_ceil(8) as usize,
            lanes: if format.packs_in_bytes() { 8 / width as usize } else { 1 },
            high_first: false,
            big_endian: false,
        }
    }

    pub fn in_order(self, high_first: bool, big_endian: bool) -> Packing {
        Packing { high_first, big_endian, ..self }
    }

    #[inline]
    fn lane_shift(&self, lane: usize) -> u32 {
        self.shift + self.width * if self.high_first { self.lanes - 1 - lane } else { lane } as u32
    }

    /// One word from up to `lanes` codes. Spare bits are zero.
    #[inline]
    pub fn word(&self, codes: impl IntoIterator<Item = u128>) -> u128 {
        codes
            .into_iter()
            .enumerate()
            .fold(0, |word, (lane, code)| word | code << self.lane_shift(lane))
    }

    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, word: u128) {
        let end = out.len() + self.bytes;
        let word = if self.big_endian { word.swap_bytes() >> (128 - 8 * self.bytes) } else { word };
        out.extend_from_slice(&word.to_le_bytes());
        out.truncate(end);
    }

    /// The word in `bytes`.
    #[inline]
    pub fn read(&self, bytes: &[u8]) -> u128 {
        let append = |word: u128, &byte: &u8| word << 8 | u128::from(byte);
        if self.big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rev().fold(0, append)
        }
    }

    #[inline]
    pub fn code(&self, word: u128, lane: usize) -> u128 {
        word >> self.lane_shift(lane) & low_bits(self.width)
    }

    /// Whether `word` has a bit set that belongs to no code.
    #[inline]
    pub fn has_stray_bits(&self, word: u128) -> bool {
        word & !(low_bits(self.width * self.lanes as u32) << self.shift) != 0
    }
}
