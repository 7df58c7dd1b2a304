//! `encode` on the vector path: a tile of tokens is read, rounded and written in three tight loops.

use super::jobs::{Encoder, record};
use crate::cli::job::Group;
use crate::cli::tile::TileResults;
use crate::cli::view::Sink;
use crate::convert::{Flags, Position, TILE};

#[derive(Default)]
pub struct Tiles {
    values: Vec<f64>,
    results: Vec<TileResults>,
}

impl Tiles {
    /// See [`crate::cli::job::Job::answer_many`].
    pub(super) fn answer(&mut self, encoder: &Encoder, many: Group, sink: &mut Sink) -> usize {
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
            let mut scales = [0; TILE / 16];
            raised |= target.encode_slice(
                &self.values[..len],
                blur,
                &exact,
                &mut scales,
                &mut results.lanes(Position::at(many.index), wanted),
            );
            results.scales = scales;
            len = whole_groups(results.valid_len(len, raised));
        }
        if raised.intersects(Flags::NO_NAN) {
            raised = self
                .results
                .iter()
                .fold(Flags::NONE, |raised, results| raised | results.raised(len));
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
