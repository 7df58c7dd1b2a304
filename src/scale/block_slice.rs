//! Blocks on the vector path.

use multiversion::multiversion;

use super::BlockPlan;
use crate::convert::{Blur, Converted, Flags, Lane, Lanes, TILE, Wanted};
use crate::number::{Dyadic, Estimate, Value};

/// The most blocks in a tile.
const BLOCKS: usize = TILE / 16;

/// The largest magnitude. A NaN counts as larger than any number.
#[inline(always)]
pub(crate) fn largest_magnitude<T: Lane>(values: &[T]) -> T {
    T::from_magnitude(
        values
            .iter()
            .fold(T::Magnitude::default(), |largest, value| largest.max(value.magnitude())),
    )
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
fn find_amaxes<T: Lane, const LEN: usize>(values: &[T], amaxes: &mut [T]) {
    for (amax, block) in amaxes.iter_mut().zip(values.as_chunks::<LEN>().0) {
        // Left to itself, the compiler gathers across blocks, which is slower.
        *amax = largest_magnitude(std::hint::black_box(block));
    }
}

/// Gives each lane the entry of `table` for its block's scale.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
pub(crate) fn spread<T: Copy, F: Fn(u8) -> T>(
    scales: &[u8],
    block_len: usize,
    table: F,
    lanes: &mut [T],
) {
    for (half, lanes) in
        lanes.as_chunks_mut::<16>().0.iter_mut().enumerate().take(scales.len() * block_len / 16)
    {
        *lanes = [table(scales[half >> (block_len / 32)]); 16];
    }
}

impl BlockPlan {
    /// Encodes at most [`TILE`] numbers, which fill whole blocks, and stores each block's scale
    /// code. `values` stand for them within `blur`, and `exact` gives each in full.
    pub fn encode_slice<T: Lane>(
        &self,
        values: &[T],
        blur: Blur,
        exact: &dyn Fn(usize) -> Value,
        scales: &mut [u8],
        out: &mut Lanes,
    ) -> Flags {
        let len = self.block.len();
        let scales = &mut scales[..values.len() / len];
        let first = self.first.as_ref().filter(|first| !first.keeps(values));
        let ran = match first {
            None => self.run_kernel(values, blur, scales, out),
            Some(first) => {
                first.run_first_kernel(values, blur, out, |converted, out| match converted {
                    Converted::F32(values) => {
                        self.run_kernel(values, Blur::exact::<f32>(), scales, out)
                    }
                    Converted::F64(values) => {
                        self.run_kernel(values, Blur::exact::<f64>(), scales, out)
                    }
                })
            }
        };
        if ran.is_some_and(|raised| !raised.intersects(Flags::UNSURE))
            && !scales.contains(&self.nan_scale())
        {
            return ran.unwrap_or_default();
        }
        let (start, mut elements) = (out.start, Vec::new());
        for (lanes, scale) in
            (0..values.len()).step_by(len).map(|at| at..at + len).zip(&mut *scales)
        {
            // A NaN scale also marks a block whose scale the kernel could not settle.
            if ran.is_none()
                || *scale == self.nan_scale()
                || (first.is_some() && lanes.clone().any(|lane| out.is_unsure(lane)))
            {
                *scale = self.encode(
                    &lanes.clone().map(exact).collect::<Vec<_>>(),
                    start.plus(lanes.start),
                    &mut elements,
                );
                lanes.zip(elements.drain(..)).for_each(|(lane, element)| out.set(lane, element));
            }
        }
        out.finish(values.len(), Some(Flags::UNSURE), |lane| {
            self.encode_element(&exact(lane), scales[lane / len], start.plus(lane))
        })
    }

    fn choose_scales<T: Lane>(&self, values: &[T], blur: Blur, scales: &mut [u8]) -> Option<()> {
        let mut amaxes = [T::default(); BLOCKS];
        let amaxes = &mut amaxes[..scales.len()];
        if self.is_mx() {
            find_amaxes::<T, 32>(values, amaxes)
        } else {
            find_amaxes::<T, 16>(values, amaxes)
        }
        let (mut codes, mut flags) = ([0; BLOCKS], [0; BLOCKS]);
        let mut out = Lanes {
            start: Default::default(),
            wanted: Wanted::Codes,
            codes: &mut codes,
            flags: &mut flags,
        };
        let ran = if self.in_f32 {
            None
        } else {
            Some(self.amax_to_scale.run_kernel(amaxes, blur, &mut out)?)
        };
        let (min, nan) = (self.min_scale(), self.nan_scale());
        for (block, (scale, &amax)) in scales.iter_mut().zip(&*amaxes).enumerate() {
            *scale = match ran.is_none() || out.is_unsure(block) {
                true if blur.margin == 0 || amax.widen() == 0.0 => self.scale_code(&amax.into()),
                true => nan,
                false => (out.codes[block] as u8).max(min),
            };
        }
        Some(())
    }

    fn run_kernel<T: Lane>(
        &self,
        values: &[T],
        blur: Blur,
        scales: &mut [u8],
        out: &mut Lanes,
    ) -> Option<Flags> {
        let len = self.block.len();
        self.choose_scales(values, blur, scales)?;
        match T::as_f32(values) {
            Some(values) if self.is_mx() => {
                let own = self.spec.element.scaled(Dyadic::integer(1)).log2()? as i32;
                let (mut shifts, shift) = ([0; TILE], |scale: u8| i32::from(scale) - 127 + own);
                spread(scales, len, shift, &mut shifts);
                self.element.run_f32(values, &shifts, shift(scales.iter().copied().min()?), out)
            }
            Some(values) if self.in_f32 => {
                let mut products = [0.0; TILE];
                spread(
                    scales,
                    len,
                    |scale| self.multipliers()[usize::from(scale)] as f32,
                    &mut products,
                );
                products.iter_mut().zip(values).for_each(|(product, value)| *product *= value);
                self.element.run_f32(&products[..values.len()], &[0; TILE], 0, out)
            }
            _ => {
                let (mut multipliers, table) = ([0.0; TILE], self.multipliers());
                spread(scales, len, |scale| table[usize::from(scale)], &mut multipliers);
                let height = self.reciprocals()[usize::from(self.min_scale())].height;
                let own = if self.is_mx() { Blur::NONE } else { Blur::rounded(height) };
                self.element.run_products(values, &multipliers, blur, own, out)
            }
        }
    }

    /// What to multiply by, for each scale code. A NaN sends the block's lanes to the scalar path.
    fn multipliers(&self) -> &[f64] {
        self.multipliers.get_or_init(|| {
            let own_scale = self.spec.element.scaled(Dyadic::integer(1)).to_f64();
            let multiplier = |(scale, x): (usize, &Estimate)| {
                let multiplier = self
                    .f32_multiplier(scale as u8)
                    .map_or_else(|| x.low_end().to_f64() / own_scale, f64::from);
                if multiplier.is_normal() && !x.is_lost() { multiplier } else { f64::NAN }
            };
            self.reciprocals().iter().enumerate().map(multiplier).collect()
        })
    }
}
