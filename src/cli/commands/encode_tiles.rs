//! `encode` on the vector path: a tile of tokens is read, rounded and written in three tight loops.

use super::encode::{Encoder, record};
use crate::cli::job::Group;
use crate::cli::view::Sink;
use crate::convert::{Encoded, Flags, Lanes, Position, TILE};
use crate::format::Format;

/// Whether a format's codes fit the kernels' lanes, and a tile of its values is of a modest size as text.
pub fn suits(format: &Format) -> bool {
    format.width() <= 32 && format.max().log2().is_none_or(|log2| log2.abs() < 1024)
}

/// One target's results for a tile.
pub struct TileResults {
    pub codes: [u32; TILE],
    pub flags: [u32; TILE],
    scales: [u8; TILE / 16],
}

impl Default for TileResults {
    fn default() -> TileResults {
        TileResults { codes: [0; TILE], flags: [0; TILE], scales: [0; TILE / 16] }
    }
}

impl TileResults {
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

#[derive(Default)]
pub struct Tiles {
    values: Vec<f64>,
    results: Vec<TileResults>,
}

impl Tiles {
    /// See [`crate::cli::job::Job::answer_many`].
    pub fn answer(&mut self, encoder: &Encoder, many: Group, sink: &mut Sink) -> usize {
        let (Encoder { targets, literals, .. }, Some(wanted)) = (encoder, encoder.wanted) else {
            return 0;
        };
        let whole_groups = |len: usize| len - len % encoder.group_len();
        // A float takes fewer forms of token than an integer does.
        let strictest = targets
            .iter()
            .map(|target| target.format())
            .max_by_key(|format| format.float().is_some())
            .expect("a target");
        self.values.resize(many.tokens.len().min((TILE / targets.len()).max(32)), 0.0);
        let (len, blur) = literals.approximate(&many, many.tokens, 1, strictest, &mut self.values);
        let (mut len, mut raised) = (whole_groups(len), Flags::NONE);
        let exact = |at: usize| literals.checked_value(&many, many.tokens[at], strictest);
        self.results.resize_with(targets.len(), TileResults::default);
        for (target, results) in targets.iter().zip(&mut self.results) {
            let mut out = Lanes {
                start: Position::at(many.index),
                wanted,
                codes: &mut results.codes,
                flags: &mut results.flags,
            };
            raised |= target.encode_slice(
                &self.values[..len],
                blur,
                &exact,
                &mut results.scales,
                &mut out,
            );
            len = whole_groups(results.valid_len(len, raised));
        }
        if raised.intersects(Flags::NO_NAN) {
            raised = self
                .results
                .iter()
                .flat_map(|results| (0..len).map(|at| results.get(at).flags))
                .fold(Flags::NONE, |raised, flags| raised | flags);
        }
        sink.raised |= raised;

        let results = &self.results;
        let result = |id: usize, at: usize| {
            record(&many, at, &targets[id], id, results[id].get(at), &results[id].scales)
        };
        match (&targets[..], encoder.packing) {
            ([target], None) => {
                let (mut keys, width) = (results[0].codes, target.format().width());
                if let Some(blocks) = target.blocks() {
                    for (block, &scale) in
                        keys[..len].chunks_mut(blocks.block.len()).zip(&results[0].scales)
                    {
                        block.iter_mut().for_each(|key| *key |= u32::from(scale) << width);
                    }
                }
                sink.lines(&keys[..len], width + target.blocks().map_or(0, |_| 8), |at| {
                    result(0, at)
                });
            }
            _ => encoder.write(sink, len, |at| results[0].get(at), result),
        }
        len
    }
}
