//! How many representable steps lie between two tensors.

use std::ops::Range;
use std::sync::Mutex;

use super::elements::Buffers;
use super::pieces::{Cuts, Job, Tiler, for_each_piece};
use super::{Dtype, Progress, Result, Tensor, TensorError};
use crate::convert::Flags;
use crate::format::Format;
use crate::scale::Target;
use crate::stream::pipeline::lock;

#[derive(Clone, Debug, Default)]
pub(crate) struct Distances {
    pub most: u128,
    /// The first element that is `most` steps apart, unless that is none.
    pub worst_index: Option<u64>,
    /// Elements that are farther apart than allowed.
    pub mismatches: u64,
    /// Elements that are a NaN on one side only.
    pub nan_mismatches: u64,
    /// Entry k counts the distances from 2^k to 2^(k+1) − 1.
    pub by_size: Vec<u64>,
}

impl Distances {
    /// Counts one pair of codes.
    #[inline]
    pub fn add_pair(&mut self, format: &Format, codes: [u128; 2], index: u64, allowed: u128) {
        match (format.rank(codes[0]), format.rank(codes[1])) {
            (Some(a), Some(b)) if a != b => {
                let steps = a.abs_diff(b);
                if steps > self.most {
                    (self.most, self.worst_index) = (steps, Some(index));
                    self.by_size.resize(steps.ilog2() as usize + 1, 0);
                }
                self.by_size[steps.ilog2() as usize] += 1;
                self.mismatches += u64::from(steps > allowed);
            }
            (a, b) => self.nan_mismatches += u64::from(a.is_some() != b.is_some()),
        }
    }

    /// Adds the distances of later elements.
    pub fn add(&mut self, later: &Distances) {
        if later.most > self.most {
            (self.most, self.worst_index) = (later.most, later.worst_index);
            self.by_size.resize(later.by_size.len(), 0);
        }
        self.by_size.iter_mut().zip(&later.by_size).for_each(|(total, count)| *total += count);
        self.mismatches += later.mismatches;
        self.nan_mismatches += later.nan_mismatches;
    }
}

#[derive(Default)]
struct Worker {
    buffers: [Buffers; 2],
    tiler: Tiler,
    codes: [Vec<u128>; 2],
}

/// Whether the tensor's own bits are the codes to compare.
fn holds_codes(tensor: &Tensor, target: &Target) -> bool {
    matches!(tensor.dtype, Dtype::Bool | Dtype::Complex)
        || (tensor.dtype.format() == Some(target.format()) && target.rounding().keeps_values())
}

fn read_codes(
    tensor: &Tensor,
    range: &Range<u64>,
    target: &Target,
    buffers: &mut Buffers,
    tiler: &mut Tiler,
    codes: &mut Vec<u128>,
) -> Result<()> {
    codes.clear();
    if holds_codes(tensor, target) {
        return tensor.read_codes(range, &mut buffers.bytes, |code| codes.push(code));
    }
    let job = Job {
        tensor,
        first: range.start,
        elements: tensor.read(range, buffers)?,
        target,
        underflow: false,
    };
    tiler.for_each_tile(job, |tile| {
        codes.extend((0..tile.flags.len()).map(|lane| tile.code(lane)));
        if tile.raised.intersects(Flags::NO_NAN) {
            Err(TensorError::new(format_args!("it has a NaN, and {}", target.plan().no_nan())))
        } else {
            Ok(())
        }
    })
}

/// Compares pairs of tensors of equal shapes, each pair in its own scalar format.
pub(crate) fn compare(
    pairs: &[([&Tensor; 2], &Target)],
    allowed: u128,
    progress: Progress,
) -> Result<Vec<Distances>> {
    let totals = Mutex::new(vec![Distances::default(); pairs.len()]);
    let firsts: Vec<&Tensor> = pairs.iter().map(|pair| pair.0[0]).collect();
    for_each_piece(
        &firsts,
        Cuts { blocks: false, small: false },
        progress,
        |worker: &mut Worker, piece, turn| {
            let (tensors, target) = pairs[piece.tensor];
            let mut distances = Distances::default();
            for start in piece.range.clone().step_by(1 << 13) {
                let range = start..piece.range.end.min(start + (1 << 13));
                if tensors.iter().all(|tensor| holds_codes(tensor, target))
                    && tensors[0].storage.bits == tensors[1].storage.bits
                {
                    tensors.iter().zip(&mut worker.buffers).try_for_each(|(tensor, buffers)| {
                        tensor.storage.read(&range, &mut buffers.bytes)
                    })?;
                    if worker.buffers[0].bytes == worker.buffers[1].bytes {
                        continue;
                    }
                }
                for ((tensor, buffers), codes) in
                    tensors.iter().zip(&mut worker.buffers).zip(&mut worker.codes)
                {
                    read_codes(tensor, &range, target, buffers, &mut worker.tiler, codes)
                        .map_err(|error| error.about(tensor.label()))?;
                }
                for ((&a, &b), index) in worker.codes[0].iter().zip(&worker.codes[1]).zip(range) {
                    if a != b {
                        distances.add_pair(target.format(), [a, b], index, allowed);
                    }
                }
            }
            turn.wait();
            lock(&totals)[piece.tensor].add(&distances);
            Ok(())
        },
    )?;
    Ok(std::mem::take(&mut *lock(&totals)))
}
