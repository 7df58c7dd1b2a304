//! Blocks on the vector path.

use dashu_int::ops::BitTest;
use multiversion::multiversion;

use super::BlockPlan;
use crate::convert::{Flags, Lane, Lanes, Multipliers, Plan, TILE};
use crate::number::{Dyadic, Estimate};

/// The most blocks in a tile.
const BLOCKS: usize = TILE / 16;

/// The largest magnitude. A NaN counts as larger than any number.
#[inline(always)]
pub(crate) fn largest_magnitude<T: Lane>(values: &[T]) -> T {
    T::from_magnitude(values.iter().map(|value| value.magnitude()).max().unwrap_or_default())
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2+fma"))]
fn find_amaxes<T: Lane, const LEN: usize>(values: &[T], amaxes: &mut [T]) {
    for (amax, block) in amaxes.iter_mut().zip(values.as_chunks::<LEN>().0) {
        *amax = largest_magnitude(block);
    }
}

impl BlockPlan {
    /// Encodes at most [`TILE`] values, which fill whole blocks, and stores each block's scale code.
    pub fn encode_slice<T: Lane>(&self, values: &[T], scales: &mut [u8], out: &mut Lanes) -> Flags {
        let len = self.block.len();
        let is_identity = |first: &Plan| T::as_f32(values).is_some() && first.is_plain_f32();
        if !self.first.as_ref().is_none_or(is_identity) {
            let (mut elements, mut block) =
                (Vec::with_capacity(values.len()), Vec::with_capacity(len));
            for (i, (values, scale)) in values.chunks(len).zip(scales).enumerate() {
                block.splice(.., values.iter().map(|&value| value.into()));
                *scale = self.encode(&block, out.start.plus(i * len), &mut elements);
            }
            return out.finish(values.len(), None, |lane| elements[lane]);
        }
        let scales = &mut scales[..values.len() / len];
        self.choose_scales(values, scales);
        let start = out.start;
        let ran = self.run_kernel(values, scales, out);
        out.finish(values.len(), ran, |lane| {
            self.encode_element(&values[lane].into(), scales[lane / len], start.plus(lane))
        })
    }

    fn choose_scales<T: Lane>(&self, values: &[T], scales: &mut [u8]) {
        let mut amaxes = [T::default(); BLOCKS];
        let amaxes = &mut amaxes[..scales.len()];
        if self.is_mx() {
            find_amaxes::<T, 32>(values, amaxes)
        } else {
            find_amaxes::<T, 16>(values, amaxes)
        }
        if self.in_f32 {
            return scales
                .iter_mut()
                .zip(amaxes)
                .for_each(|(scale, amax)| *scale = self.scale_code(&(*amax).into()));
        }
        let (mut codes, mut flags) = ([0; BLOCKS], [0; BLOCKS]);
        let mut out = Lanes {
            start: Default::default(),
            underflow: false,
            codes: &mut codes,
            flags: &mut flags,
        };
        self.amax_to_scale.encode_slice(amaxes, &mut out);
        let (min, nan) = (self.min_scale(), self.nan_scale());
        for ((scale, code), amax) in scales.iter_mut().zip(codes).zip(amaxes) {
            *scale = if amax.widen().is_finite() { (code as u8).max(min) } else { nan };
        }
    }

    fn run_kernel<T: Lane>(&self, values: &[T], scales: &[u8], out: &mut Lanes) -> Option<u32> {
        let len = self.block.len();
        let mut each = [0.0; TILE];
        if self.f32_multiplier(0).is_some() {
            let mut products = [0.0; TILE];
            for ((products, values), &scale) in
                products.chunks_mut(len).zip(T::as_f32(values)?.chunks(len)).zip(scales)
            {
                let multiplier = self.f32_multiplier(scale)?;
                products
                    .iter_mut()
                    .zip(values)
                    .for_each(|(product, value)| *product = value * multiplier);
            }
            return self.element.run_f32(&products[..values.len()], 0, out);
        }
        let table = self.multipliers();
        for (each, &scale) in each.chunks_exact_mut(len).zip(scales) {
            each.fill(table[usize::from(scale)]);
        }
        let height = (!self.is_mx()).then(|| {
            let tensor_scale = self.scale_format.scale.as_ref().map(|scale| scale.ratio.parts());
            let (above, below) = tensor_scale
                .map_or((0, 0), |parts| (parts.0.bit_len() as u32, parts.1.bit_len() as u32));
            (below, above + 4)
        });
        self.element.run_products(values, Multipliers { each: &each, height }, out)
    }

    /// What to multiply by, for each scale code. A NaN sends the block's lanes to the scalar path.
    fn multipliers(&self) -> &[f64] {
        self.multipliers.get_or_init(|| {
            let own_scale = self.spec.element.scaled(Dyadic::integer(1)).to_f64();
            let multiplier = |x: &Estimate| {
                let multiplier = x.low_end().to_f64() / own_scale;
                if multiplier.is_normal() && !x.is_lost() { multiplier } else { f64::NAN }
            };
            self.reciprocals().iter().map(multiplier).collect()
        })
    }
}
