//! Rounding the slow, obvious way: list a format's values in f64, and search the list.

use numbits::Mode;

#[derive(Clone, Copy, PartialEq)]
enum Specials {
    Ieee,
    TopIsNan,
    NegativeZeroIsNan,
    Finite,
}

pub struct Oracle {
    pub name: String,
    /// The value of each code.
    pub values: Vec<f64>,
    /// The finite values in order, with one zero, and one more at each end as if the range went
    /// on.
    ladder: Vec<(f64, Option<u32>)>,
    nan: [Option<u32>; 2],
    min_normal: f64,
    precision: i32,
    pub is_integer: bool,
}

fn float(
    name: &str,
    signed: bool,
    exponent_bits: u32,
    mantissa_bits: u32,
    bias: i32,
    specials: Specials,
) -> Oracle {
    let (sign_bit, has_zero) = (1u32 << (exponent_bits + mantissa_bits), name != "e8m0");
    let magnitude = |bits: u32| {
        let (field, fraction) = (
            (bits >> mantissa_bits) as i32,
            f64::from(bits % (1 << mantissa_bits)) / f64::from(1 << mantissa_bits),
        );
        if field == 0 && has_zero {
            fraction * 2f64.powi(1 - bias)
        } else {
            (1.0 + fraction) * 2f64.powi(field - bias)
        }
    };
    let infinity = sign_bit - (1 << mantissa_bits);
    let value = |code: u32| match (specials, code % sign_bit) {
        (Specials::Ieee, bits) if bits == infinity => f64::INFINITY,
        (Specials::Ieee, bits) if bits > infinity => f64::NAN,
        (Specials::TopIsNan, bits) if bits == sign_bit - 1 => f64::NAN,
        (Specials::NegativeZeroIsNan, _) if code == sign_bit => f64::NAN,
        (_, bits) => magnitude(bits),
    } * if code >= sign_bit { -1.0 } else { 1.0 };
    let values: Vec<f64> = (0..sign_bit << u32::from(signed)).map(value).collect();
    let beyond = magnitude(
        values[..sign_bit as usize].iter().filter(|value| value.is_finite()).count() as u32,
    );
    let nan = [0, sign_bit * u32::from(signed)].map(|sign| match specials {
        Specials::Ieee => Some(sign | infinity | 1 << (mantissa_bits - 1)),
        Specials::TopIsNan => Some(sign | (sign_bit - 1)),
        Specials::NegativeZeroIsNan => Some(sign_bit),
        Specials::Finite => None,
    });
    let (ladder, min_normal) =
        (ladder(&values, -beyond, beyond), 2f64.powi(i32::from(has_zero) - bias));
    Oracle {
        name: name.into(),
        values,
        ladder,
        nan,
        min_normal,
        precision: mantissa_bits as i32 + 1,
        is_integer: false,
    }
}

fn integer(name: String, width: u32, value: impl Fn(i32) -> i32, step: f64) -> Oracle {
    let values: Vec<f64> = (0..1 << width).map(|code| value(code).into()).collect();
    let (low, high) =
        values.iter().fold((f64::MAX, f64::MIN), |(low, high), &x| (low.min(x), high.max(x)));
    Oracle {
        name,
        ladder: ladder(&values, low - step, high + step),
        values,
        nan: [None; 2],
        min_normal: 0.0,
        precision: 0,
        is_integer: true,
    }
}

fn ladder(values: &[f64], below: f64, above: f64) -> Vec<(f64, Option<u32>)> {
    let finite = values
        .iter()
        .zip(0..)
        .filter(|(value, _)| value.is_finite() && value.to_bits() != (-0f64).to_bits());
    let mut ladder: Vec<_> = finite
        .map(|(&value, code)| (value, Some(code)))
        .chain([(below, None), (above, None)])
        .collect();
    ladder.sort_by(|a, b| a.0.total_cmp(&b.0));
    ladder
}

/// Every built-in format of up to 16 bits, and a few custom ones.
pub fn formats() -> Vec<Oracle> {
    use Specials::*;
    let mut formats = vec![
        float("bf16", true, 8, 7, 127, Ieee),
        float("f16", true, 5, 10, 15, Ieee),
        float("e5m2", true, 5, 2, 15, Ieee),
        float("e4m3fn", true, 4, 3, 7, TopIsNan),
        float("e4m3ieee", true, 4, 3, 7, Ieee),
        float("e3m4", true, 3, 4, 3, Ieee),
        float("e4m3fnuz", true, 4, 3, 8, NegativeZeroIsNan),
        float("e5m2fnuz", true, 5, 2, 16, NegativeZeroIsNan),
        float("e4m3b11fnuz", true, 4, 3, 11, NegativeZeroIsNan),
        float("e8m0", false, 8, 0, 127, TopIsNan),
        float("ue5m3", false, 5, 3, 15, TopIsNan),
        float("ue4m3", false, 4, 3, 7, TopIsNan),
        float("e3m2", true, 3, 2, 3, Finite),
        float("e2m3", true, 2, 3, 1, Finite),
        float("e2m1", true, 2, 1, 1, Finite),
        float("e6m5fn", true, 6, 5, 31, TopIsNan),
        float("e3m7fnuz", true, 3, 7, 4, NegativeZeroIsNan),
        float("e5m4:bias=-3", true, 5, 4, -3, Ieee),
    ];
    for width in [1, 2, 4, 8, 11, 16] {
        formats.push(integer(format!("uint{width}"), width, |code| code, 1.0));
        formats.push(integer(
            format!("int{width}"),
            width,
            |code| code - (code >> (width - 1) << width),
            1.0,
        ));
        formats.extend((width <= 4).then(|| {
            integer(format!("intb{width}"), width, |code| 2 * code + 1 - (1 << width), 2.0)
        }));
    }
    formats
}

/// Whether to take the upper of two neighbours. `against_middle` is the sign of the value less
/// their midpoint.
fn takes_upper(mode: Mode, negative: bool, against_middle: f64, lower_is_even: bool) -> bool {
    match mode {
        Mode::NearestEven | Mode::NearestAway if against_middle != 0.0 => against_middle > 0.0,
        Mode::NearestEven => !lower_is_even,
        Mode::NearestAway => !negative,
        Mode::TowardZero => negative,
        Mode::Up => true,
        Mode::Down => false,
        _ => lower_is_even,
    }
}

impl Oracle {
    /// Each pair of neighbours, the outermost ones included.
    pub fn gaps(&self) -> impl Iterator<Item = (f64, f64)> {
        self.ladder.windows(2).map(|pair| (pair[0].0, pair[1].0))
    }

    fn code_of(&self, value: f64) -> Option<u32> {
        self.values
            .iter()
            .position(|known| known.to_bits() == value.to_bits())
            .map(|code| code as u32)
    }

    fn overflow(&self, negative: bool, stops: bool) -> u32 {
        let last = self.ladder[if negative { 1 } else { self.ladder.len() - 2 }].1;
        let infinity = self.code_of(if negative { f64::NEG_INFINITY } else { f64::INFINITY });
        infinity.or(self.nan[usize::from(negative)]).filter(|_| !stops).or(last).unwrap()
    }

    fn is_tiny(&self, x: f64, excess: f64, mode: Mode) -> bool {
        let (size, excess) = (x.abs(), excess * x.signum());
        let step = self.min_normal / 2f64.powi(self.precision);
        let above = |edge: f64| if size == edge { excess } else { size - edge };
        let away =
            takes_upper(mode, x < 0.0, above(self.min_normal - step / 2.0) * x.signum(), x < 0.0)
                == (x > 0.0);
        above(self.min_normal) < 0.0
            && !(above(self.min_normal - step) > 0.0 && away && self.name != "e8m0")
    }

    /// The code and the flags of `x` plus a sliver with the sign of `excess`. `None` for a NaN that
    /// has no code.
    pub fn round(&self, x: f64, excess: f64, mode: Mode) -> Option<(u32, &'static str)> {
        let (negative, is_unsigned) =
            (x.is_sign_negative(), !self.is_integer && self.ladder[1].0 >= 0.0);
        if x.is_nan() || (is_unsigned && x < 0.0) {
            return self.nan[usize::from(negative)]
                .map(|code| (code, if x.is_nan() { "exact" } else { "invalid" }));
        }
        if x.is_infinite() {
            return Some(
                self.code_of(x)
                    .map_or((self.overflow(negative, false), "overflow+inexact"), |code| {
                        (code, "exact")
                    }),
            );
        }
        if self.name == "e8m0" && x < self.min_normal {
            return Some((0, "underflow+inexact"));
        }
        let at = self
            .ladder
            .partition_point(|step| step.0 < x || (step.0 == x && excess >= 0.0))
            .clamp(1, self.ladder.len() - 1);
        let (lower, upper) = (self.ladder[at - 1], self.ladder[at]);
        let is_exact = lower.0 == x && excess == 0.0;
        let lower_is_even = lower.1.map_or_else(|| upper.1.unwrap() % 2 == 1, |code| code % 2 == 0);
        let against_middle =
            Some(x - (lower.0 + upper.0) / 2.0).filter(|&gap| gap != 0.0).unwrap_or(excess);
        let (value, code) = match mode {
            _ if is_exact || x < lower.0 => lower,
            _ if x > upper.0 || (x == upper.0 && excess >= 0.0) => upper,
            Mode::NearestEven if self.name == "e8m0" && against_middle == 0.0 => upper,
            // Between -1 and 1, an odd-valued type keeps the sign.
            Mode::TowardZero if lower.0 < 0.0 && upper.0 > 0.0 => {
                if negative {
                    lower
                } else {
                    upper
                }
            }
            _ => {
                if takes_upper(mode, negative, against_middle, lower_is_even) {
                    upper
                } else {
                    lower
                }
            }
        };
        let Some(code) = code else {
            let stops = matches!(
                (mode, value < 0.0),
                (Mode::TowardZero | Mode::Odd, _) | (Mode::Up, true) | (Mode::Down, false)
            );
            return Some((self.overflow(value < 0.0, stops), "overflow+inexact"));
        };
        let code = if value == 0.0 && negative { self.code_of(-0.0).unwrap_or(code) } else { code };
        let underflows = !is_exact && !self.is_integer && self.is_tiny(x, excess, mode);
        Some((
            code,
            if is_exact {
                "exact"
            } else if underflows {
                "underflow+inexact"
            } else {
                "inexact"
            },
        ))
    }
}
