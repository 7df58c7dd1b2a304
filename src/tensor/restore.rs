//! `--store`: rounded values, written back in a wider format.

use super::pieces::{Codes, Tile};
use crate::convert::{Encoded, Plan};
use crate::scale::Target;

/// A tile's rounded values in the `--store` format. Few differ, so each is worked out once.
#[derive(Default)]
pub(super) struct Restored {
    /// For each pair of scale and code that has come up under this target: the flags above the
    /// stored code, and a top bit.
    known: Vec<u64>,
    codes: Vec<u32>,
    wide: Vec<Encoded>,
    flags: Vec<u32>,
}

impl Restored {
    /// Forgets what it knows of the last target.
    pub fn reset(&mut self) {
        self.known.clear();
    }

    /// The stored codes, and the bits of the flags that storing raised.
    pub fn fill(&mut self, tile: &Tile, target: &Target, store: &Plan) -> (Codes<'_>, &[u32]) {
        let convert = |lane| store.convert(&target.decode(tile.scale(lane), tile.code(lane)), 0);
        let (len, width) = (tile.flags.len(), target.format().width());
        let key_bits = width + target.blocks().map_or(0, |_| 8);
        self.flags.resize(len, 0);
        let (Codes::Narrow(codes), ..=16, ..=32) = (tile.codes, key_bits, store.format.width())
        else {
            self.wide.splice(.., (0..len).map(convert));
            self.flags
                .iter_mut()
                .zip(&self.wide)
                .for_each(|(flags, result)| *flags = result.flags.0.into());
            return (Codes::Wide(&self.wide), &self.flags);
        };
        self.known.resize(1 << key_bits, 0);
        self.codes.resize(len, 0);
        let run = if tile.block_len == 1 { len } else { tile.block_len };
        for first in (0..len).step_by(run) {
            let known = &mut self.known[usize::from(tile.scale(first)) << width..];
            let lanes = self.codes[first..first + run]
                .iter_mut()
                .zip(&mut self.flags[first..])
                .zip(&codes[first..]);
            for (lane, ((stored, flags), &code)) in (first..).zip(lanes) {
                let known = &mut known[code as usize];
                if *known == 0 {
                    let result = convert(lane);
                    *known = 1 << 63 | u64::from(result.flags.0) << 32 | result.code as u64;
                }
                (*stored, *flags) = (*known as u32, (*known >> 32) as u8 as u32);
            }
        }
        (Codes::Narrow(&self.codes), &self.flags)
    }
}
