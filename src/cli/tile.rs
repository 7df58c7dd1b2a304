//! A tile of tokens on the vector path, for the commands that round them.

use super::job::Group;
use super::values::Literals;
use crate::convert::{Encoded, Flags, Lanes, Plan, Position, TILE, Wanted};
use crate::format::Format;

/// Every `stride`th token of `many`, from the `first`.
pub struct Column<'a> {
    pub literals: &'a Literals,
    pub many: &'a Group<'a>,
    pub first: usize,
    pub stride: usize,
}

/// Whether a format's codes fit the kernels' lanes, and a tile of its values is of a modest size as
/// text.
pub fn suits(format: &Format) -> bool {
    format.width() <= 32 && format.max().log2().is_none_or(|log2| log2.abs() < 1024)
}

/// One target's results for a tile.
pub struct TileResults {
    pub codes: [u32; TILE],
    pub flags: [u32; TILE],
    pub scales: [u8; TILE / 16],
}

impl Default for TileResults {
    fn default() -> TileResults {
        TileResults { codes: [0; TILE], flags: [0; TILE], scales: [0; TILE / 16] }
    }
}

impl TileResults {
    pub fn lanes(&mut self, start: Position, wanted: Wanted) -> Lanes<'_> {
        Lanes { start, wanted, codes: &mut self.codes, flags: &mut self.flags }
    }

    /// Rounds the first `len` tokens of `column`, and returns how many come before one that has no
    /// code.
    pub fn read(
        &mut self,
        column: &Column,
        len: usize,
        plan: &Plan,
        start: Position,
        wanted: Wanted,
    ) -> usize {
        let (Column { literals, many, first, stride }, mut values) = (column, [0.0; TILE]);
        let tokens = &many.tokens[*first..];
        let (len, blur) =
            literals.approximate(many, tokens, *stride, &plan.format, &mut values[..len]);
        let exact = |row: usize| literals.checked_value(many, tokens[row * stride], &plan.format);
        let raised =
            plan.encode_slice(&values[..len], blur, &exact, &mut self.lanes(start, wanted));
        self.valid_len(len, raised)
    }

    /// The flags of the first `len` together.
    pub fn raised(&self, len: usize) -> Flags {
        Flags(self.flags[..len].iter().fold(0, |raised, flags| raised | flags) as u8)
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Encoded {
        Encoded { code: self.codes[at].into(), flags: Flags(self.flags[at] as u8) }
    }

    /// How many of the first `len` come before a NaN that the format cannot hold.
    pub fn valid_len(&self, len: usize, raised: Flags) -> usize {
        let is_valid = |&at: &usize| !self.get(at).flags.intersects(Flags::NO_NAN);
        if raised.intersects(Flags::NO_NAN) { (0..len).take_while(is_valid).count() } else { len }
    }
}
