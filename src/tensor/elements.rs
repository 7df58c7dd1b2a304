//! A run of a tensor's elements, in the narrowest type that holds them exactly.

use std::ops::Range;

use half::slice::{HalfBitsSliceExt, HalfFloatSliceExt};

use super::{Dtype, Result, Tensor, TensorError};
use crate::format::{Format, Layout, low_bits};
use crate::number::Value;

#[derive(Clone, Copy)]
pub(super) enum Elements<'a> {
    F32(&'a [f32]),
    F64(&'a [f64]),
    Exact(&'a [Value]),
}

impl Elements<'_> {
    pub fn len(&self) -> usize {
        match self {
            Elements::F32(values) => values.len(),
            Elements::F64(values) => values.len(),
            Elements::Exact(values) => values.len(),
        }
    }

    #[inline]
    pub fn value(&self, index: usize) -> Value {
        match self {
            Elements::F32(values) => values[index].into(),
            Elements::F64(values) => values[index].into(),
            Elements::Exact(values) => values[index].clone(),
        }
    }
}

/// One thread's room for reading.
#[derive(Default)]
pub(super) struct Buffers {
    pub bytes: Vec<u8>,
    halves: Vec<u16>,
    singles: Vec<f32>,
    doubles: Vec<f64>,
    values: Vec<Value>,
    /// The values of all codes of the format of up to 8 bits that was read last.
    table: Option<(Format, Box<[f32; 256]>)>,
}

/// Whether every value of `format` is a float of this precision, with exponents within ±`range`.
fn fits(format: &Format, precision: u32, range: i32) -> bool {
    !format.has_parameters()
        && match &format.layout {
            Layout::Float(float) => {
                float.precision() <= precision
                    && float.min_exponent() >= -range
                    && float.max_exponent() <= range
            }
            Layout::Integer(integer) => integer.width <= precision,
        }
}

impl Tensor {
    fn read_words<T: bytemuck::Pod>(&self, range: &Range<u64>, words: &mut Vec<T>) -> Result<()> {
        words.resize((range.end - range.start) as usize, T::zeroed());
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
        self.storage.read_into(range.start, bytes)?;
        if cfg!(target_endian = "big") {
            bytes.chunks_exact_mut(size_of::<T>()).for_each(<[u8]>::reverse);
        }
        Ok(())
    }

    /// Calls `each` with every code in `range`. The tensor must not be text.
    #[inline(always)]
    pub(super) fn read_codes(
        &self,
        range: &Range<u64>,
        bytes: &mut Vec<u8>,
        mut each: impl FnMut(u128),
    ) -> Result<()> {
        self.storage.read(range, bytes)?;
        let (bits, count) = (self.storage.bits, (range.end - range.start) as usize);
        let format = self.dtype.format();
        let (width, shift) =
            format.map_or((bits, 0), |format| (format.width(), format.container_shift()));
        let (mask, mut stray) = (low_bits(width), 0);
        // A narrow signed integer may fill its container with copies of its sign.
        let extends = format.is_some_and(
            |format| matches!(format.layout, Layout::Integer(integer) if integer.signed),
        );
        let sign_copies = if extends { low_bits(bits) & !mask } else { 0 };
        let mut take = |word: u128| {
            let outside = word & !(mask << shift);
            stray |=
                if outside == sign_copies && word >> (width - 1) & 1 == 1 { 0 } else { outside };
            each(word >> shift & mask);
        };
        match bits {
            8 => bytes.iter().for_each(|&byte| take(byte.into())),
            16 => {
                bytes.as_chunks().0.iter().for_each(|&word| take(u16::from_le_bytes(word).into()))
            }
            32 => {
                bytes.as_chunks().0.iter().for_each(|&word| take(u32::from_le_bytes(word).into()))
            }
            64 => {
                bytes.as_chunks().0.iter().for_each(|&word| take(u64::from_le_bytes(word).into()))
            }
            ..8 => {
                let first = (range.start * u64::from(bits) % 8) as usize;
                bytes.push(0);
                for bit in (first..).step_by(bits as usize).take(count) {
                    take(
                        u128::from(
                            u16::from_le_bytes([bytes[bit / 8], bytes[bit / 8 + 1]]) >> (bit % 8),
                        ) & mask,
                    );
                }
            }
            // x87 values are padded with whatever was in memory.
            _ => bytes.chunks_exact(bits as usize / 8).for_each(|word| {
                take(
                    word[..(width + shift).div_ceil(8) as usize]
                        .iter()
                        .rev()
                        .fold(0, |word, &byte| word << 8 | u128::from(byte)),
                );
            }),
        }
        match format.filter(|_| stray != 0) {
            Some(format) => Err(TensorError::new(format_args!(
                "some elements have bits set outside the {width} of {format}; if they hold \
                 several codes each, save the bytes as a .bin file"
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn read<'a>(
        &self,
        range: &Range<u64>,
        buffers: &'a mut Buffers,
    ) -> Result<Elements<'a>> {
        let Buffers { bytes, halves, singles, doubles, values, table } = buffers;
        let format = match &self.dtype {
            Dtype::Number(format) => &**format,
            Dtype::Text => {
                values.clear();
                self.storage.read_lines(range, |line| {
                    values.push(line.parse().expect("the copy holds checked values"))
                })?;
                return Ok(Elements::Exact(values));
            }
            _ => {
                self.storage.read(range, bytes)?;
                singles.splice(.., bytes.iter().map(|&byte| f32::from(byte != 0)));
                return Ok(Elements::F32(singles));
            }
        };
        if format.is("f64") {
            return self.read_words(range, doubles).map(|()| Elements::F64(doubles));
        }
        if format.is("f32") {
            self.read_words(range, singles)?;
        } else if format.is("f16") || format.is("bf16") {
            self.read_words(range, halves)?;
            singles.resize(halves.len(), 0.0);
            match format.is("f16") {
                true => halves.reinterpret_cast::<half::f16>().convert_to_f32_slice(singles),
                false => singles
                    .iter_mut()
                    .zip(&*halves)
                    .for_each(|(single, &half)| *single = f32::from_bits(u32::from(half) << 16)),
            }
        } else if format.width() <= 8 && fits(format, 24, 127) {
            table.take_if(|(known, _)| known != format);
            let all_codes =
                || Box::new(std::array::from_fn(|code| format.decode(code as u128).to_f32()));
            let table = &table.get_or_insert_with(|| (format.clone(), all_codes())).1;
            singles.clear();
            self.read_codes(range, bytes, |code| singles.push(table[code as usize & 0xff]))?;
        } else if fits(format, 53, 900) {
            doubles.clear();
            let widen = |code| {
                format.stored(code).exact_f64().unwrap_or_else(|| format.decode(code).to_f64())
            };
            return self
                .read_codes(range, bytes, |code| doubles.push(widen(code)))
                .map(|()| Elements::F64(doubles));
        } else {
            values.clear();
            return self
                .read_codes(range, bytes, |code| values.push(format.decode(code)))
                .map(|()| Elements::Exact(values));
        }
        Ok(Elements::F32(singles))
    }
}
