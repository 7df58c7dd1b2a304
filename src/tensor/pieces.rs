//! Cutting tensors into pieces for threads, and pieces into tiles for kernels.
//!
//! The cuts depend only on a tensor's shape and type, so sums come out the same on any machine.

use std::ops::Range;

use super::elements::Elements;
use super::{Dtype, Result, Tensor, TensorError};
use crate::convert::{Blur, Encoded, Flags, Lane, Lanes, Position, TILE, Wanted};
use crate::number::Value;
use crate::scale::Target;
use crate::stream::pipeline::{self, Turn};

/// Elements in a piece: few enough to stay in the second-level cache.
const PIECE: u64 = 1 << 17;
/// The same, for elements that are held as exact values or printed.
const SMALL_PIECE: u64 = 1 << 13;
const MAX_THREADS: usize = 32;

/// Told how many more elements are done.
pub(crate) type Progress<'a> = &'a (dyn Fn(u64) + Sync);

#[derive(Clone, Debug, Default)]
pub(super) struct Piece {
    /// An index into the tensors that are being worked through.
    pub tensor: usize,
    pub range: Range<u64>,
}

/// How to cut.
#[derive(Clone, Copy)]
pub(super) struct Cuts {
    /// Whether a piece must hold whole blocks of the last axis.
    pub blocks: bool,
    /// Whether each element takes much room on its way.
    pub small: bool,
}

/// A tensor's pieces. An empty tensor has one.
fn ranges(tensor: &Tensor, cuts: Cuts) -> impl Iterator<Item = Range<u64>> + use<> {
    let is_exact = tensor.dtype == Dtype::Text
        || tensor.dtype.format().is_some_and(|format| {
            format.has_parameters() || (format.width() > 52 && !format.is("f64"))
        });
    let most = if cuts.small || is_exact { SMALL_PIECE } else { PIECE };
    let (count, row) = (tensor.count, if cuts.blocks { tensor.row_len() } else { 1 });
    let end_from = move |start: u64| {
        if row <= most {
            start + most / row * row
        } else {
            (start + most).min((start / row + 1) * row)
        }
        .min(count)
    };
    std::iter::successors(Some(0..end_from(0)), move |last| {
        (last.end < count).then(|| last.end..end_from(last.end))
    })
}

/// Runs `work` on every piece of every tensor, on all cores. `work` waits for its turn before it
/// shares a result.
pub(super) fn for_each_piece<S: Default>(
    tensors: &[&Tensor],
    cuts: Cuts,
    progress: Progress,
    work: impl Fn(&mut S, &Piece, &Turn<TensorError>) -> Result<()> + Sync,
) -> Result<()> {
    let mut pieces = tensors.iter().enumerate().flat_map(|(index, tensor)| {
        ranges(tensor, cuts).map(move |range| Piece { tensor: index, range })
    });
    // Threads would spend longer taking turns at tiny tensors than they save.
    let mean_count =
        tensors.iter().map(|tensor| tensor.count).sum::<u64>() / tensors.len().max(1) as u64;
    pipeline::run(
        if mean_count < SMALL_PIECE { 1 } else { MAX_THREADS },
        <(S, Piece)>::default,
        |state| pieces.next().map(|piece| state.1 = piece).is_some(),
        |(state, piece), turn| {
            work(state, piece, turn)?;
            progress(piece.range.end - piece.range.start);
            Ok(())
        },
    )
}

/// The elements of a tile, with their results. Short blocks are padded with zeros.
pub(super) struct Tile<'a> {
    pub values: Elements<'a>,
    pub codes: Codes<'a>,
    /// The bits of each result's flags.
    pub flags: &'a [u32],
    pub raised: Flags,
    pub scales: &'a [u8],
    pub block_len: usize,
    /// For each run of real elements: its lanes, and the index of its first element in the tensor.
    pub runs: &'a [(Range<usize>, u64)],
}

#[derive(Clone, Copy)]
pub(super) enum Codes<'a> {
    Narrow(&'a [u32]),
    Wide(&'a [Encoded]),
}

impl Codes<'_> {
    #[inline]
    pub fn get(&self, lane: usize) -> u128 {
        match self {
            Codes::Narrow(codes) => codes[lane].into(),
            Codes::Wide(codes) => codes[lane].code,
        }
    }
}

impl Tile<'_> {
    #[inline]
    pub fn code(&self, lane: usize) -> u128 {
        self.codes.get(lane)
    }

    #[inline]
    pub fn scale(&self, lane: usize) -> u8 {
        self.scales.get(lane >> self.block_len.trailing_zeros()).copied().unwrap_or(0)
    }

    #[inline]
    pub fn has(&self, lane: usize, flags: Flags) -> bool {
        self.flags[lane] & u32::from(flags.0) != 0
    }

    /// The flags that the finite values raised.
    pub fn flags_of_finite(&self) -> Flags {
        let finite = (0..self.flags.len()).filter(|&lane| self.values.value(lane).is_finite());
        Flags(finite.fold(0, |raised, lane| raised | self.flags[lane] as u8))
    }

    /// Each real element's lane, and its index in the tensor.
    pub fn lanes(&self) -> impl Iterator<Item = (usize, u64)> {
        self.runs.iter().flat_map(|(lanes, first)| lanes.clone().zip(*first..))
    }
}

/// One thread's room for encoding tiles.
pub(super) struct Tiler {
    codes: Box<[u32; TILE]>,
    flags: Box<[u32; TILE]>,
    wide: Vec<Encoded>,
    scales: Vec<u8>,
    runs: Vec<(Range<usize>, u64)>,
    exact: Vec<Value>,
}

impl Default for Tiler {
    fn default() -> Tiler {
        Tiler {
            codes: Box::new([0; TILE]),
            flags: Box::new([0; TILE]),
            wide: Vec::new(),
            scales: Vec::new(),
            runs: Vec::new(),
            exact: Vec::new(),
        }
    }
}

/// What to encode.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub tensor: &'a Tensor,
    /// The index of the first element.
    pub first: u64,
    pub elements: Elements<'a>,
    pub target: &'a Target,
    /// Whether the underflow flag matters.
    pub underflow: bool,
}

impl Tiler {
    pub fn for_each_tile(
        &mut self,
        job: Job,
        mut visit: impl FnMut(&Tile) -> Result<()>,
    ) -> Result<()> {
        let (block_len, row, end) =
            (job.target.block_len(), job.tensor.row_len(), job.first + job.elements.len() as u64);
        let row = if row.is_multiple_of(block_len as u64) { u64::MAX } else { row };
        let mut index = job.first;
        while index < end {
            // A block's random bits follow its place among padded rows.
            let padded_index = index / row
                * row.next_multiple_of(if row == u64::MAX { 1 } else { block_len as u64 })
                + index % row;
            let mut len = 0;
            self.runs.clear();
            while len < TILE && index < end {
                let run = (row - index % row).min(end - index).min((TILE - len) as u64) as usize;
                self.runs.push((len..len + run, index));
                (len, index) = (len + run.next_multiple_of(block_len), index + run as u64);
            }
            let start = Position { series: job.tensor.ordinal, index: padded_index };
            match job.elements {
                Elements::F32(values) if job.target.format().width() <= 32 => {
                    self.vector_tile(job, values, |x| Elements::F32(x), len, start, &mut visit)?
                }
                Elements::F64(values) if job.target.format().width() <= 32 => {
                    self.vector_tile(job, values, |x| Elements::F64(x), len, start, &mut visit)?
                }
                Elements::F32(values) if job.target.is_plain("f64") => {
                    let values = &values[(self.runs[0].1 - job.first) as usize..][..len];
                    let widen = |&x: &f32| {
                        if x.is_nan() {
                            job.target.plan().convert(&x.into(), 0)
                        } else {
                            Encoded { code: f64::from(x).to_bits().into(), flags: Flags::NONE }
                        }
                    };
                    self.wide.splice(.., values.iter().map(widen));
                    self.flags.fill(0);
                    visit(&self.tile(
                        job,
                        Elements::F32(values),
                        Codes::Wide(&self.wide),
                        Flags::NONE,
                    ))?;
                }
                _ => self.exact_tile(job, len, start, &mut visit)?,
            }
        }
        Ok(())
    }

    fn vector_tile<T: Lane>(
        &mut self,
        job: Job,
        values: &[T],
        wrap: for<'v> fn(&'v [T]) -> Elements<'v>,
        len: usize,
        start: Position,
        visit: &mut impl FnMut(&Tile) -> Result<()>,
    ) -> Result<()> {
        let run = |(lanes, first): &(Range<usize>, u64)| {
            &values[(first - job.first) as usize..][..lanes.len()]
        };
        let mut padded;
        let values = match &self.runs[..] {
            [only] if only.0.len() == len => run(only),
            runs => {
                padded = [T::default(); TILE];
                runs.iter().for_each(|each| padded[each.0.clone()].copy_from_slice(run(each)));
                &padded[..len]
            }
        };
        self.scales.resize(job.target.blocks().map_or(0, |blocks| len / blocks.block.len()), 0);
        let mut out = Lanes {
            start,
            wanted: if job.underflow { Wanted::All } else { Wanted::AllButUnderflow },
            codes: &mut self.codes[..len],
            flags: &mut self.flags[..len],
        };
        let raised = job.target.encode_slice(
            values,
            Blur::exact::<T>(),
            &|lane| values[lane].into(),
            &mut self.scales,
            &mut out,
        );
        visit(&self.tile(job, wrap(values), Codes::Narrow(&self.codes[..len]), raised))
    }

    fn exact_tile(
        &mut self,
        job: Job,
        len: usize,
        start: Position,
        visit: &mut impl FnMut(&Tile) -> Result<()>,
    ) -> Result<()> {
        self.exact.clear();
        for (lanes, first) in &self.runs {
            self.exact.resize(lanes.start, Value::integer(0));
            self.exact.extend(
                (0..lanes.len()).map(|i| job.elements.value((first - job.first) as usize + i)),
            );
        }
        self.exact.resize(len, Value::integer(0));
        job.target.encode_all(&self.exact, start, &mut self.wide, &mut self.scales);
        let mut raised = Flags::NONE;
        for (flags, encoded) in self.flags.iter_mut().zip(&self.wide) {
            *flags = encoded.flags.0.into();
            raised |= encoded.flags;
        }
        visit(&self.tile(job, Elements::Exact(&self.exact), Codes::Wide(&self.wide), raised))
    }

    fn tile<'a>(
        &'a self,
        job: Job,
        values: Elements<'a>,
        codes: Codes<'a>,
        raised: Flags,
    ) -> Tile<'a> {
        Tile {
            values,
            codes,
            flags: &self.flags[..values.len()],
            raised,
            scales: &self.scales,
            block_len: job.target.block_len(),
            runs: &self.runs,
        }
    }
}
