//! The fewest decimal digits that encode back to a code.

use super::{Flags, Plan};
use crate::number::{Decimal, Ratio, Value, print};

/// The most digits that a [`Decimal`] holds.
const MOST_DIGITS: u32 = 38;

/// Writes the shortest decimal that `nearest`, a plan with no options, encodes to `code` without
/// overflow; the closest of those. A format too precise for 38 digits gets the exact value.
pub(crate) fn write_shortest(out: &mut Vec<u8>, nearest: &Plan, code: u128) {
    let value = nearest.decode(code);
    let ieee = |text: &str| Decimal::parse(text.as_bytes(), text.len(), b'.');
    let shortest = match value.is_finite() && !value.is_zero() {
        true if nearest.format.is("f64") => {
            ieee(zmij::Buffer::new().format_finite(f64::from_bits(code as u64)))
        }
        true if nearest.format.is("f32") => {
            ieee(zmij::Buffer::new().format_finite(f32::from_bits(code as u32)))
        }
        true => value.ratio().and_then(|exact| search(nearest, &exact)),
        false => None,
    };
    print::exact(out, &shortest.map_or(value, Value::from));
}

fn search(nearest: &Plan, exact: &Ratio) -> Option<Decimal> {
    // x87 has two codes for some values, so the target is the code that the value itself gets.
    let code = nearest.convert(&exact.clone().into(), 0).code;
    let (all, rest, unit) = print::leading_digits(exact, MOST_DIGITS);
    let with_digits = |count: u32| {
        let step = 10u128.pow(MOST_DIGITS - count);
        let (below, dropped) = (all.digits / step, all.digits % step);
        let against_half = match step {
            1 => (&rest << 1).cmp(&unit),
            _ => (dropped, !rest.is_zero()).cmp(&(step / 2, false)),
        };
        let upper_first = against_half.is_gt() || (against_half.is_eq() && below % 2 == 1);
        let exponent = all.exponent + (MOST_DIGITS - count) as i32;
        let candidates = [upper_first, !upper_first].map(|upper| Decimal {
            digits: below + u128::from(upper),
            exponent,
            ..all
        });
        candidates.into_iter().find(|&candidate| {
            let encoded = nearest.convert(&candidate.into(), 0);
            encoded.code == code && !encoded.flags.intersects(Flags::OVERFLOW)
        })
    };
    // If some number of digits is enough then so is any more, so start near the answer and walk.
    let mut count = (nearest.boundary_bits() * 3 / 10 + 1).min(MOST_DIGITS);
    let Some(mut best) = with_digits(count) else {
        return (count + 1..=MOST_DIGITS).find_map(with_digits);
    };
    while let Some(shorter) = (count > 1).then(|| with_digits(count - 1)).flatten() {
        (best, count) = (shorter, count - 1);
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::format::Format;

    fn agrees_with_search(name: &str, code: u128) -> bool {
        let plan = Plan::nearest(Format::named(name));
        plan.decode(code).ratio().filter(|exact| !exact.is_zero()).is_none_or(|exact| {
            print::text(|out| write_shortest(out, &plan, code))
                == Value::from(search(&plan, &exact).unwrap()).to_string()
        })
    }

    #[test]
    fn powers_of_two_and_subnormals() {
        assert!(
            (0..256).all(|n| agrees_with_search("f32", n << 23) && agrees_with_search("f32", n))
        );
        assert!(
            (0..2048).all(|n| agrees_with_search("f64", n << 52) && agrees_with_search("f64", n))
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(3_000))]

        #[test]
        fn the_shortcut_equals_the_search(narrow: u32, wide: u64) {
            prop_assert!(agrees_with_search("f32", narrow.into()) && agrees_with_search("f64", wide.into()));
        }
    }
}
