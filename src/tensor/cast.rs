//! Converting a file's tensors, and writing them to another.

use std::path::Path;
use std::sync::Mutex;

use multiversion::multiversion;

use super::elements::{Buffers, Elements};
use super::files::{Entry, Writer};
use super::pieces::{Codes, Cuts, Job, Piece, Tile, Tiler, for_each_piece};
use super::restore::Restored;
use super::statistics::count_to_zero;
use super::survey::{needs_survey, survey};
use super::{Dtype, Progress, Result, Survey, Tensor, TensorError, TensorFile};
use crate::convert::{Flags, Plan, Rounding};
use crate::format::{Format, Spec};
use crate::number::{Value, print};
use crate::scale::Target;
use crate::stream::pipeline::lock;

pub(crate) struct Cast<'a> {
    pub spec: &'a Spec,
    pub rounding: &'a Rounding,
    /// The format to write the rounded values in, if it is not `spec`.
    pub store: Option<&'a Format>,
    /// Whether a finite value may become an infinity or a NaN.
    pub allow_overflow: bool,
    /// Whether the underflow flag matters.
    pub underflow: bool,
    pub output: &'a Path,
    pub replace: bool,
}

impl Cast<'_> {
    /// How many times the converted tensors are read.
    pub fn passes(&self) -> u64 {
        1 + u64::from(needs_survey(self.spec))
    }
}

/// What a cast did to the values.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Report {
    pub clamped: u64,
    /// Finite values that became infinities or NaNs.
    pub lost: u64,
    pub to_zero: u64,
    pub rounded_again: u64,
    pub flags: Flags,
    pub dropped_metadata: bool,
}

impl Report {
    fn add(&mut self, other: Report) {
        self.clamped += other.clamped;
        self.lost += other.lost;
        self.to_zero += other.to_zero;
        self.rounded_again += other.rounded_again;
        self.flags |= other.flags;
    }
}

#[derive(Default)]
struct Worker {
    buffers: Buffers,
    tiler: Tiler,
    target: Option<(usize, Target)>,
    restored: Restored,
    out: Vec<u8>,
}

/// Converts the pieces of one file.
struct Converter<'a> {
    cast: &'a Cast<'a>,
    store: Option<Plan>,
    /// The format that is written, and the bits that each code takes. `None` for text.
    written: &'a Format,
    bits: Option<u32>,
}

pub(crate) fn cast(file: &TensorFile, cast: &Cast, progress: Progress) -> Result<Report> {
    let mut writer = Writer::create(cast.output, cast.replace)?;
    let written = cast.store.unwrap_or(&cast.spec.element);
    let bits = writer.element_bits(written);
    let mut tensors: Vec<&Tensor> = file.tensors.iter().collect();
    let bits_of = |tensor: &Tensor| if tensor.is_weights { bits } else { tensor.storage.bits };
    // With the widest first, every tensor is aligned for those who map the file.
    tensors.sort_by_key(|tensor| {
        std::cmp::Reverse(bits_of(tensor) * u32::from(writer.keeps_metadata()))
    });
    let dtype_of = |tensor: &Tensor| {
        if tensor.is_weights {
            Dtype::Number(Box::new(written.clone()))
        } else {
            tensor.dtype.clone()
        }
    };
    let entries: Vec<Entry> = tensors
        .iter()
        .map(|tensor| Entry {
            name: &tensor.name,
            shape: &tensor.shape,
            count: tensor.count,
            dtype: dtype_of(tensor),
            bits: bits_of(tensor),
        })
        .collect();
    writer.begin(&entries, &file.metadata)?;

    let weights: Vec<&Tensor> = tensors
        .iter()
        .copied()
        .filter(|tensor| tensor.is_weights && needs_survey(cast.spec))
        .collect();
    let mut surveys = survey(&weights, false, progress)?.0.into_iter();
    let surveys: Vec<Option<Survey>> =
        tensors.iter().map(|tensor| tensor.is_weights.then(|| surveys.next()).flatten()).collect();
    let store_rounding = Rounding { saturate: cast.rounding.saturate, ..Rounding::default() };
    let store = cast
        .store
        .map(|format| Plan::new(format.clone(), &store_rounding))
        .transpose()
        .map_err(TensorError::new)?;
    let converter = Converter { cast, store, written, bits: (!writer.is_text()).then_some(bits) };
    let cuts = Cuts { blocks: cast.spec.block.is_some(), small: writer.is_text() };
    let dropped_metadata = !file.metadata.is_empty() && !writer.keeps_metadata();

    let shared = Mutex::new((&mut writer, Report { dropped_metadata, ..Report::default() }));
    for_each_piece(&tensors, cuts, progress, |worker: &mut Worker, piece, turn| {
        let tensor = tensors[piece.tensor];
        let report = converter
            .convert(tensor, surveys[piece.tensor].as_ref(), piece, worker)
            .map_err(|error| error.about(tensor.label()))?;
        if turn.wait() {
            let (writer, total) = &mut *lock(&shared);
            if piece.range.start == 0 {
                writer.begin_entry(&entries[piece.tensor])?;
            }
            writer.write(&worker.out)?;
            total.add(report);
        }
        Ok(())
    })?;
    let report = lock(&shared).1;
    writer.finish().map(|()| report)
}

impl Converter<'_> {
    /// Fills `worker.out` with the bytes of one piece.
    fn convert(
        &self,
        tensor: &Tensor,
        survey: Option<&Survey>,
        piece: &Piece,
        worker: &mut Worker,
    ) -> Result<Report> {
        let Worker { buffers, tiler, target, restored, out } = worker;
        let mut report = Report::default();
        if !tensor.is_weights {
            return self.pass_through(tensor, piece, buffers, out).map(|()| report);
        }
        out.clear();
        let key = survey.map_or(usize::MAX, |_| piece.tensor);
        if target.as_ref().is_none_or(|known| known.0 != key) {
            let spec =
                survey.map_or(self.cast.spec.clone(), |survey| survey.resolve(self.cast.spec));
            *target =
                Some((key, Target::new(&spec, self.cast.rounding).map_err(TensorError::new)?));
            restored.reset();
        }
        let target = &target.as_ref().expect("set just above").1;
        let zero = |negative| {
            Some(target.plan().without_options().convert(&Value::integer(0).with_sign(negative), 0))
                .filter(|zero| zero.flags == Flags::NONE)
        };
        let zeros = zero(false).zip(zero(true)).map(|(plus, minus)| [plus.code, minus.code]);
        let job = Job {
            tensor,
            first: piece.range.start,
            elements: tensor.read(&piece.range, buffers)?,
            target,
            underflow: self.cast.underflow,
        };
        tiler.for_each_tile(job, |tile| {
            report.to_zero += zeros.map_or(0, |zeros| to_zero(tile, zeros));
            report.flags |= tile.raised;
            let (results, own_flags) = match &self.store {
                Some(store) => restored.fill(tile, target, store),
                None => (tile.codes, &[][..]),
            };
            let inexact = u32::from(Flags::INEXACT.0);
            report.rounded_again += u64::from(
                own_flags.iter().map(|flags| u32::from(flags & inexact != 0)).sum::<u32>(),
            );
            let raised =
                tile.raised | Flags(own_flags.iter().fold(0, |raised, flags| raised | flags) as u8);
            if raised.intersects(Flags::OVERFLOW | Flags::INVALID) {
                self.check_range(tile, results, own_flags, &mut report)?;
            }
            tile.runs.iter().for_each(|(lanes, _)| self.write(results, lanes.clone(), out));
            Ok(())
        })?;
        Ok(report)
    }

    fn pass_through(
        &self,
        tensor: &Tensor,
        piece: &Piece,
        buffers: &mut Buffers,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        if self.bits.is_some() {
            return Ok(tensor.storage.read(&piece.range, out)?);
        }
        if tensor.dtype == Dtype::Complex {
            return Err(TensorError::new("complex numbers cannot be written as text"));
        }
        let elements = tensor.read(&piece.range, buffers)?;
        out.clear();
        (0..elements.len()).for_each(|index| write_line(out, &elements.value(index)));
        Ok(())
    }

    /// Counts the finite values that left the range, and refuses those that did not stay finite.
    fn check_range(
        &self,
        tile: &Tile,
        results: Codes,
        store_flags: &[u32],
        report: &mut Report,
    ) -> Result<()> {
        for (lane, index) in tile.lanes() {
            let flags = Flags((tile.flags[lane] | store_flags.get(lane).unwrap_or(&0)) as u8);
            if !flags.intersects(Flags::OVERFLOW | Flags::INVALID) {
                continue;
            }
            let (value, result) = (tile.values.value(lane), self.written.decode(results.get(lane)));
            if flags.intersects(Flags::NO_NAN) {
                return Err(TensorError::new(format_args!(
                    "element {index} is a NaN, which the format cannot hold, so nothing was \
                     written"
                )));
            }
            if value.is_finite() && !result.is_finite() && !self.cast.allow_overflow {
                let shown = print::text(|out| {
                    value.ratio().map_or((), |exact| print::rounded(out, &exact, 7))
                });
                let choices = match self.cast.spec.block.is_some()
                    && flags.intersects(Flags::INVALID)
                {
                    true => {
                        "its block holds a NaN or an infinity; pass --allow-overflow to accept that"
                    }
                    false => {
                        "pass --saturate to clamp such values, --allow-overflow to accept them, or \
                         --like LIBRARY to do as it does"
                    }
                };
                return Err(TensorError::new(format_args!(
                    "element {index}, {shown}, would become {result}, so nothing was written; \
                     {choices}"
                )));
            }
            *if result.is_finite() { &mut report.clamped } else { &mut report.lost } +=
                u64::from(value.is_finite());
        }
        Ok(())
    }

    fn write(&self, results: Codes, lanes: std::ops::Range<usize>, out: &mut Vec<u8>) {
        let shift = self.written.container_shift();
        match (results, self.bits) {
            (Codes::Narrow(codes), Some(bits)) => {
                write_codes(&codes[lanes], |&code| u128::from(code << shift), bits, out)
            }
            (Codes::Wide(codes), Some(bits)) => {
                write_codes(&codes[lanes], |result| result.code << shift, bits, out)
            }
            (Codes::Narrow(codes), None) => codes[lanes]
                .iter()
                .for_each(|&code| write_line(out, &self.written.decode(code.into()))),
            (Codes::Wide(codes), None) => codes[lanes]
                .iter()
                .for_each(|result| write_line(out, &self.written.decode(result.code))),
        }
    }
}

fn write_line(out: &mut Vec<u8>, value: &Value) {
    print::exact(out, value);
    out.push(b'\n');
}

/// Appends little-endian words of `bits` bits, which are whole bytes or divide a byte.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
fn write_codes<T, F: Fn(&T) -> u128>(results: &[T], word: F, bits: u32, out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + (results.len() * bits as usize).div_ceil(8), 0);
    let bytes = &mut out[start..];
    macro_rules! words {
        ($word:ty) => {
            for (bytes, result) in bytes.as_chunks_mut().0.iter_mut().zip(results) {
                *bytes = (word(result) as $word).to_le_bytes();
            }
        };
    }
    match bits {
        4 if results.len().is_multiple_of(2) => {
            for (byte, pair) in bytes.iter_mut().zip(results.as_chunks::<2>().0) {
                *byte = word(&pair[0]) as u8 | (word(&pair[1]) as u8) << 4;
            }
        }
        ..8 => {
            for (byte, codes) in bytes.iter_mut().zip(results.chunks(8 / bits as usize)) {
                *byte = codes.iter().rev().fold(0, |byte, code| byte << bits | word(code) as u8);
            }
        }
        8 => words!(u8),
        16 => words!(u16),
        32 => words!(u32),
        64 => words!(u64),
        _ => {
            for (bytes, result) in bytes.chunks_exact_mut(bits as usize / 8).zip(results) {
                bytes.copy_from_slice(&word(result).to_le_bytes()[..bits as usize / 8]);
            }
        }
    }
}

fn to_zero(tile: &Tile, zeros: [u128; 2]) -> u64 {
    let narrow = zeros.map(|code| code as u32);
    match (tile.values, tile.codes) {
        (Elements::F32(values), Codes::Narrow(codes))
            if !tile.raised.intersects(Flags::INVALID) =>
        {
            count_to_zero(values, codes, narrow).into()
        }
        (Elements::F64(values), Codes::Narrow(codes))
            if !tile.raised.intersects(Flags::INVALID) =>
        {
            count_to_zero(values, codes, narrow).into()
        }
        _ => {
            let vanished = |&(lane, _): &(usize, u64)| {
                zeros.contains(&tile.code(lane))
                    && !tile.has(lane, Flags::INVALID)
                    && !tile.values.value(lane).is_zero()
            };
            tile.lanes().filter(vanished).count() as u64
        }
    }
}
