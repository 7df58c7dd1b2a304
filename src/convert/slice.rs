//! Plans applied to slices: choosing a kernel, and redoing the lanes that it leaves.

use dashu_int::ops::BitTest;

use super::kernel::{Settings, encode_f32, encode_products};
use super::plan::Divisor;
use super::{Encoded, Flags, Lane, Multipliers, Plan, Position, TILE};

/// Where a slice's results go, and how they are asked for.
pub(crate) struct Lanes<'a> {
    /// The position of the first value.
    pub start: Position,
    /// Whether the underflow flag matters. If not, it may be missing.
    pub underflow: bool,
    pub codes: &'a mut [u32],
    /// The bits of each result's [`Flags`].
    pub flags: &'a mut [u32],
}

impl Lanes<'_> {
    /// Stores `redo(lane)` for the first `len` lanes, or for those that a kernel left if one `ran`.
    pub fn finish(
        &mut self,
        len: usize,
        ran: Option<u32>,
        redo: impl Fn(usize) -> Encoded,
    ) -> Flags {
        let unsure = u32::from(Flags::UNSURE.0);
        let mut raised = ran.unwrap_or(unsure);
        if raised & unsure != 0 {
            for lane in 0..len {
                if ran.is_none() || self.flags[lane] == unsure {
                    let Encoded { code, flags } = redo(lane);
                    (self.codes[lane], self.flags[lane]) = (code as u32, flags.0.into());
                    raised |= self.flags[lane];
                }
            }
        }
        Flags((raised & !unsure) as u8)
    }
}

impl Plan {
    /// Encodes at most [`TILE`] values in a format of at most 32 bits, and returns all the flags together.
    pub(crate) fn encode_slice<T: Lane>(&self, values: &[T], out: &mut Lanes) -> Flags {
        let start = out.start;
        let ran = self.run_kernel(values, out);
        out.finish(values.len(), ran, |lane| {
            self.convert(&values[lane].into(), self.random(start.plus(lane)))
        })
    }

    fn run_kernel<T: Lane>(&self, values: &[T], out: &mut Lanes) -> Option<u32> {
        let Some(first) = &self.first else {
            return self.run_last_kernel(values, out);
        };
        if T::as_f32(values).is_some() && first.is_plain_f32() {
            return self.run_last_kernel(values, out);
        }
        let decode = first.f32_decoder()?;
        let (mut between, mut first_flags) = ([0.0; TILE], [0; TILE]);
        let first_raised = first
            .encode_slice(values, &mut Lanes { flags: &mut first_flags, codes: out.codes, ..*out });
        between
            .iter_mut()
            .zip(&out.codes[..values.len()])
            .for_each(|(value, &code)| *value = decode(code));
        let raised = self.run_last_kernel(&between[..values.len()], out)?;
        for (flags, first) in out.flags.iter_mut().zip(&first_flags[..values.len()]) {
            *flags |= if *flags == u32::from(Flags::UNSURE.0) { 0 } else { *first };
        }
        Some(raised | u32::from(first_raised.0))
    }

    /// A function from code to value, if every value of the format is an `f32`.
    fn f32_decoder(&self) -> Option<impl Fn(u32) -> f32> {
        let float = self.format.float().filter(|_| !self.format.has_parameters())?;
        let top_of_f32 = ["f32", "tf32", "bf16"].contains(&&*self.format.name);
        let fits = float.precision() <= 24
            && float.grid().min_quantum >= -149
            && float.max_exponent() <= 127;
        let spare = 32u32.checked_sub(float.width()).filter(|_| fits)?;
        Some(move |code: u32| {
            if top_of_f32 {
                f32::from_bits(code << spare)
            } else {
                self.decode(code.into()).to_f32()
            }
        })
    }

    fn run_last_kernel<T: Lane>(&self, values: &[T], out: &mut Lanes) -> Option<u32> {
        let uniform = |multiplier: f64, height, out: &mut Lanes| {
            let each = &[multiplier; TILE];
            multiplier
                .is_normal()
                .then(|| self.run_products(values, Multipliers { each, height }, out))?
        };
        match (&self.divisor, T::as_f32(values)) {
            (Divisor::Shift(log2), Some(values)) => self.run_f32(values, *log2, out),
            (Divisor::Shift(log2), None) => uniform(libm::ldexp(1.0, -log2), None, out),
            (Divisor::Exact(scale, reciprocal), _) => {
                let (above, below, _) = scale.parts();
                uniform(
                    reciprocal.low_end().to_f64(),
                    Some((below.bit_len() as u32, above.bit_len() as u32)),
                    out,
                )
            }
            (Divisor::F32(scale), values) => {
                let (values, mut quotients) = (values?, [0.0; TILE]);
                quotients
                    .iter_mut()
                    .zip(values)
                    .for_each(|(quotient, value)| *quotient = value / scale);
                self.run_f32(&quotients[..values.len()], 0, out)
            }
        }
    }

    fn settings(&self, len: usize, out: &Lanes) -> Option<(Settings, bool)> {
        let first = out.start.index as u32;
        // One key serves only while the high half of the index stays the same.
        if self.is_stochastic() && first.checked_add(len as u32).is_none() {
            return None;
        }
        let random = self.is_stochastic().then(|| (out.start.key(self.rounding.seed), first));
        let settings = Settings {
            encoder: self.lanes?,
            zero_is_special: self.specials.zero.is_some(),
            random,
        };
        Some((settings, out.underflow || random.is_some()))
    }

    pub(crate) fn run_f32(&self, values: &[f32], shift: i32, out: &mut Lanes) -> Option<u32> {
        let (settings, full) = self.settings(values.len(), out)?;
        let kernel = if full { encode_f32::<true> } else { encode_f32::<false> };
        Some(kernel(settings, values, shift, out.codes, out.flags))
    }

    /// Runs the kernel on each value times its multiplier, in place of the plan's own scale.
    pub(crate) fn run_products<T: Lane>(
        &self,
        values: &[T],
        multipliers: Multipliers,
        out: &mut Lanes,
    ) -> Option<u32> {
        let (settings, full) = self.settings(values.len(), out)?;
        let kernel = if full { encode_products::<T, true> } else { encode_products::<T, false> };
        Some(kernel(settings, values, multipliers, out.codes, out.flags))
    }
}
