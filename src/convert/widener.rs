//! Codes back to numbers, on the vector path.

use std::hint::select_unpredictable as select;

use crate::format::{Format, Layout};

/// Turns the codes of a format into their own values, less the zero point. An infinity becomes a
/// NaN.
#[derive(Clone, Copy)]
pub(crate) enum Widener {
    Float {
        mantissa_bits: u32,
        index_mask: u32,
        first_normal: u32,
        max_index: u32,
        nan_code: u32,
        bias: i32,
        min_quantum: f64,
    },
    Integer {
        sign_bit: u32,
        step: f64,
        offset: f64,
    },
}

impl Widener {
    /// `None` unless the format has at most 32 bits and all its values are well within f64's range.
    pub fn new(format: &Format) -> Option<Widener> {
        Some(match format.layout {
            _ if format.width() > 31 + u32::from(format.is("f32")) => return None,
            Layout::Float(float) if float.min_exponent() < -400 || float.max_exponent() > 400 => {
                return None;
            }
            Layout::Float(float) => Widener::Float {
                mantissa_bits: float.mantissa_bits,
                index_mask: float.index_mask as u32,
                first_normal: u32::from(float.has_zero) << float.mantissa_bits,
                max_index: float.max_index as u32,
                nan_code: float.quiet_nan(false).map_or(u32::MAX, |code| code as u32),
                bias: float.bias,
                min_quantum: libm::ldexp(1.0, float.grid().min_quantum),
            },
            Layout::Integer(integer) => Widener::Integer {
                sign_bit: u32::from(integer.signed) << (integer.width - 1),
                step: if integer.odd_valued { 2.0 } else { 1.0 },
                offset: (integer.range().start() - format.zero_point) as f64,
            },
        })
    }

    #[inline(always)]
    pub fn widen(self, codes: &[u32], values: &mut [f64]) {
        match self {
            Widener::Float {
                mantissa_bits,
                index_mask,
                first_normal,
                max_index,
                nan_code,
                bias,
                min_quantum,
            } => {
                for (value, &code) in values.iter_mut().zip(codes) {
                    let index = code & index_mask;
                    let normal = f64::from_bits(
                        (u64::from(index) << (52 - mantissa_bits)) + (((1023 - bias) as u64) << 52),
                    );
                    let magnitude =
                        select(index < first_normal, f64::from(index as i32) * min_quantum, normal);
                    *value = select(
                        (index > max_index) | (code == nan_code),
                        f64::NAN,
                        select(code > index_mask, -magnitude, magnitude),
                    );
                }
            }
            Widener::Integer { sign_bit, step, offset } => {
                for (value, &code) in values.iter_mut().zip(codes) {
                    *value = f64::from((code ^ sign_bit) as i32) * step + offset;
                }
            }
        }
    }
}
