//! Plans applied to slices: choosing a kernel, and redoing the lanes that it leaves.

use super::kernel::{FULL, GENERAL, PLAIN, Settings, encode_f32, encode_products};
use super::plan::Divisor;
use super::{Blur, Encoded, Flags, Lane, Plan, Position, TILE, Widener};
use crate::number::Value;

/// Which flags a slice's results must have right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// None but [`Flags::NO_NAN`].
    Codes,
    AllButUnderflow,
    All,
}

/// Where a slice's results go, and how they are asked for.
pub(crate) struct Lanes<'a> {
    /// The position of the first value.
    pub start: Position,
    pub wanted: Wanted,
    pub codes: &'a mut [u32],
    /// The bits of each result's [`Flags`].
    pub flags: &'a mut [u32],
}

impl Lanes<'_> {
    #[inline]
    pub fn is_unsure(&self, lane: usize) -> bool {
        Flags(self.flags[lane] as u8).intersects(Flags::UNSURE)
    }

    #[inline]
    pub fn set(&mut self, lane: usize, result: Encoded) {
        (self.codes[lane], self.flags[lane]) = (result.code as u32, result.flags.0.into());
    }

    /// Stores `redo(lane)` for the lanes that a kernel left, or for all `len` if none `ran`.
    /// Returns all the flags together.
    pub fn finish(
        &mut self,
        len: usize,
        ran: Option<Flags>,
        mut redo: impl FnMut(usize) -> Encoded,
    ) -> Flags {
        if let Some(raised) = ran.filter(|raised| !raised.intersects(Flags::UNSURE)) {
            return raised;
        }
        for lane in 0..len {
            if ran.is_none() || self.is_unsure(lane) {
                self.set(lane, redo(lane));
            }
        }
        Flags(self.flags[..len].iter().fold(0, |raised, flags| raised | flags) as u8)
    }
}

/// A tile after a first conversion.
pub(crate) enum Converted<'a> {
    F32(&'a [f32]),
    F64(&'a [f64]),
}

impl Plan {
    /// Encodes at most [`TILE`] numbers in a format of at most 32 bits, and returns all the flags
    /// together. `values` stand for them within `blur`, and `exact` gives each in full.
    pub(crate) fn encode_slice<T: Lane>(
        &self,
        values: &[T],
        blur: Blur,
        exact: &dyn Fn(usize) -> Value,
        out: &mut Lanes,
    ) -> Flags {
        let (start, ran) = (out.start, self.run_kernel(values, blur, out));
        out.finish(values.len(), ran, |lane| {
            let random = self.random(start.plus(lane));
            // Where the format is too precise for a kernel, the f64 still saves reading the number
            // again.
            let nearby = ran
                .is_none()
                .then(|| self.convert_estimate(blur.around(values[lane].widen())?, random));
            nearby.flatten().unwrap_or_else(|| self.convert(&exact(lane), random))
        })
    }

    /// Encodes what a kernel can of the numbers that `values` stand for. `None` if there is no
    /// kernel for this plan.
    pub(crate) fn run_kernel<T: Lane>(
        &self,
        values: &[T],
        blur: Blur,
        out: &mut Lanes,
    ) -> Option<Flags> {
        match self.first.as_deref().filter(|first| !first.keeps(values)) {
            None => self.run_last_kernel(values, blur, out),
            Some(first) => {
                first.run_first_kernel(values, blur, out, |converted, out| match converted {
                    Converted::F32(values) => {
                        self.run_last_kernel(values, Blur::exact::<f32>(), out)
                    }
                    Converted::F64(values) => {
                        self.run_last_kernel(values, Blur::exact::<f64>(), out)
                    }
                })
            }
        }
    }

    /// Whether the plan leaves these values as they are.
    pub(crate) fn keeps<T: Lane>(&self, values: &[T]) -> bool {
        T::as_f32(values).is_some() && self.format.is("f32") && self.first.is_none()
    }

    /// Converts the values and hands them to `then`, with a NaN for each that is not settled or not
    /// finite.
    pub(crate) fn run_first_kernel<T: Lane>(
        &self,
        values: &[T],
        blur: Blur,
        out: &mut Lanes,
        then: impl FnOnce(Converted, &mut Lanes) -> Option<Flags>,
    ) -> Option<Flags> {
        let (len, mut own_flags) = (values.len(), [0; TILE]);
        let widener = Widener::new(&self.format).filter(|_| !self.format.has_parameters())?;
        let raised = self.run_kernel(
            values,
            blur,
            &mut Lanes { flags: &mut own_flags, codes: out.codes, ..*out },
        )?;
        let is_lost = |flags: &u32| {
            Flags(*flags as u8).intersects(Flags::UNSURE | Flags::OVERFLOW | Flags::INVALID)
        };
        let later = if ["f32", "tf32", "bf16"].contains(&&*self.format.name) {
            let (mut between, spare) = ([0.0; TILE], 32 - self.format.width());
            for ((value, code), flags) in between.iter_mut().zip(&out.codes[..len]).zip(&own_flags)
            {
                *value = if is_lost(flags) { f32::NAN } else { f32::from_bits(code << spare) };
            }
            then(Converted::F32(&between[..len]), out)?
        } else {
            let mut between = [0.0; TILE];
            widener.widen(&out.codes[..len], &mut between);
            between
                .iter_mut()
                .zip(&own_flags[..len])
                .for_each(|(value, flags)| *value = if is_lost(flags) { f64::NAN } else { *value });
            then(Converted::F64(&between[..len]), out)?
        };
        out.flags.iter_mut().zip(&own_flags[..len]).for_each(|(flags, own)| *flags |= own);
        Some(raised | later)
    }

    fn run_last_kernel<T: Lane>(&self, values: &[T], blur: Blur, out: &mut Lanes) -> Option<Flags> {
        static UNSHIFTED: [i32; TILE] = [0; TILE];
        static ONES: [f64; TILE] = [1.0; TILE];
        let uniform = |multiplier: f64, own: Blur, out: &mut Lanes| {
            multiplier
                .is_normal()
                .then(|| self.run_products(values, &[multiplier; TILE], blur, own, out))?
        };
        match (&self.divisor, T::as_f32(values)) {
            (Divisor::Shift(0), Some(values)) => self.run_f32(values, &UNSHIFTED, 0, out),
            (Divisor::Shift(0), None) => self.run_products(values, &ONES, blur, Blur::NONE, out),
            (Divisor::Shift(log2), Some(values)) => {
                self.run_f32(values, &[*log2; TILE], *log2, out)
            }
            (Divisor::Shift(log2), None) => uniform(libm::ldexp(1.0, -log2), Blur::NONE, out),
            (Divisor::Exact(_, reciprocal), _) => {
                uniform(reciprocal.low_end().to_f64(), Blur::rounded(reciprocal.height), out)
            }
            (Divisor::F32(scale), values) => {
                let (values, mut quotients) = (values?, [0.0; TILE]);
                quotients
                    .iter_mut()
                    .zip(values)
                    .for_each(|(quotient, value)| *quotient = value / scale);
                self.run_f32(&quotients[..values.len()], &UNSHIFTED, 0, out)
            }
        }
    }

    /// The settings, and which kind of kernel takes them.
    fn settings(&self, len: usize, out: &Lanes) -> Option<(Settings, u8)> {
        let (first, encoder) = (out.start.index as u32, self.lanes?);
        // One key serves only while the high half of the index stays the same.
        if self.is_stochastic() && first.checked_add(len as u32).is_none() {
            return None;
        }
        let random = self.is_stochastic().then(|| (out.start.key(self.rounding.seed), first));
        let kind = match out.wanted == Wanted::All || random.is_some() {
            true => FULL,
            false if encoder == encoder.as_plain() => PLAIN,
            false => GENERAL,
        };
        Some((
            Settings {
                encoder,
                zero_is_special: self.specials.zero.is_some(),
                codes_only: out.wanted == Wanted::Codes,
                random,
            },
            kind,
        ))
    }

    /// Runs the kernel on each value over 2 to the power of its shift, in place of the plan's own
    /// scale.
    pub(crate) fn run_f32(
        &self,
        values: &[f32],
        shifts: &[i32],
        least_shift: i32,
        out: &mut Lanes,
    ) -> Option<Flags> {
        let (settings, kind) = self.settings(values.len(), out)?;
        let kernel = match kind {
            PLAIN if settings.encoder.grid.min_normal + least_shift >= f32::MIN_EXP - 1 => {
                encode_f32::<PLAIN>
            }
            FULL => encode_f32::<FULL>,
            _ => encode_f32::<GENERAL>,
        };
        Some(Flags(kernel(settings, values, shifts, out.codes, out.flags) as u8))
    }

    /// Runs the kernel on each value times its multiplier, in place of the plan's own scale.
    pub(crate) fn run_products<T: Lane>(
        &self,
        values: &[T],
        multipliers: &[f64],
        blur: Blur,
        own: Blur,
        out: &mut Lanes,
    ) -> Option<Flags> {
        let (settings, kind) = self.settings(values.len(), out)?;
        let kernel = match kind {
            PLAIN => encode_products::<T, PLAIN>,
            GENERAL => encode_products::<T, GENERAL>,
            _ => encode_products::<T, FULL>,
        };
        let blur = blur.times(own);
        let raised = Flags(kernel(settings, values, multipliers, blur, out.codes, out.flags) as u8);
        // The full kernel tries both ends, which settles a code that is near a value but not near a
        // tie.
        let may_settle_more = kind != FULL
            && settings.codes_only
            && blur.margin > 0
            && raised.intersects(Flags::UNSURE);
        Some(if may_settle_more {
            Flags(encode_products::<T, FULL>(
                settings,
                values,
                multipliers,
                blur,
                out.codes,
                out.flags,
            ) as u8)
        } else {
            raised
        })
    }

    /// Encodes `values` into `codes` on the vector path, with the same results as [`Plan::encode`].
    ///
    /// ```
    /// use numbits::{Plan, Rounding};
    ///
    /// let mut codes = [0; 3];
    /// Plan::new("e4m3fn".parse()?, &Rounding::default())?.encode_f32s(&[1.0, -0.1, 448.0], &mut codes)?;
    /// assert_eq!(codes, [0x38, 0x9d, 0x7e]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the slices differ in length, or the format has more than 32 bits.
    pub fn encode_f32s(&self, values: &[f32], codes: &mut [u32]) -> Result<(), super::NoNan> {
        assert!(values.len() == codes.len() && self.format.width() <= 32);
        let (mut flags, mut raised) = ([0; TILE], Flags::NONE);
        for (i, (values, codes)) in values.chunks(TILE).zip(codes.chunks_mut(TILE)).enumerate() {
            raised |= self.encode_slice(
                values,
                Blur::exact::<f32>(),
                &|lane| values[lane].into(),
                &mut Lanes {
                    start: Position::at((i * TILE) as u64),
                    wanted: Wanted::Codes,
                    codes,
                    flags: &mut flags,
                },
            );
        }
        if raised.intersects(Flags::NO_NAN) { Err(self.no_nan()) } else { Ok(()) }
    }
}
