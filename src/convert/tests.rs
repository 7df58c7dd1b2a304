//! Every fast path, held to the exact one.

use super::*;
use crate::format::{Format, names};
use crate::number::{Dyadic, Value, print};
use crate::round::Mode;
use crate::stream::{Batch, Notation};
use crate::testing::{Numbers, roundings};

const OTHER_FORMATS: &str = "e2m29 e11m20 e5m0 e4m9fn e6m1finite binary8p1se binary8p8ue binary5p2uf int30 uint31 \
    e5m2:bias=200 e4m3fn:scale=0.1 e4m3fn:scale=1/3584 e4m3fnuz:log2-scale=-7 bf16:scale=2^-100 f16:scale=0.123456789123f \
    int8:scale=0.1 uint8:scale=0.04:zero-point=131 int16:scale=1/7 intb2:scale=3 int32:scale=1e-6 f32:scale=1e-30 e8m0:scale=448";

fn plans() -> impl Iterator<Item = Plan> {
    let formats = names::built_in()
        .iter()
        .cloned()
        .chain(OTHER_FORMATS.split_whitespace().map(|name| name.parse().unwrap()));
    formats.flat_map(|format| {
        roundings()
            .into_iter()
            .filter_map(move |rounding| Plan::new(format.clone(), &rounding).ok())
    })
}

/// The result with no estimate anywhere: each step goes through big integers.
fn exactly(plan: &Plan, value: &Value, index: usize) -> Encoded {
    plan.convert_exactly(value, plan.random(Position::at(index as u64)))
}

fn check_slice<T: Lane>(plan: &Plan, values: &[T], blur: Blur, exact: &[Value]) {
    let expected: Vec<Encoded> =
        exact.iter().enumerate().map(|(lane, value)| exactly(plan, value, lane)).collect();
    for (wanted, checked) in [
        (Wanted::All, 0x3f),
        (Wanted::AllButUnderflow, !Flags::UNDERFLOW.0),
        (Wanted::Codes, Flags::NO_NAN.0),
    ] {
        let (mut codes, mut flags) = ([0; TILE], [0; TILE]);
        let mut out =
            Lanes { start: Position::at(0), wanted, codes: &mut codes, flags: &mut flags };
        let raised = plan.encode_slice(values, blur, &|lane| exact[lane].clone(), &mut out);
        for (lane, expected) in expected.iter().enumerate() {
            let (got, want) = (
                (codes[lane].into(), flags[lane] as u8 & checked),
                (expected.code, expected.flags.0 & checked),
            );
            assert_eq!(
                got, want,
                "{} as {} {:?} {wanted:?}",
                exact[lane], plan.format, plan.rounding
            );
        }
        assert_eq!(
            raised.0 & checked,
            expected.iter().fold(0, |raised, result| raised | result.flags.0) & checked
        );
    }
}

#[test]
fn kernels_equal_the_exact_path_on_machine_floats() {
    let mut numbers = Numbers::new(1);
    for plan in plans().filter(|plan| plan.format.width() <= 32) {
        let doubles: Vec<f64> = (0..301).map(|_| numbers.hard_case(&plan.format)).collect();
        let nudge = |(i, x): (usize, &f64)| {
            f32::from_bits((*x as f32).to_bits().wrapping_add([0, 0, 1, u32::MAX][i % 4]))
        };
        let singles: Vec<f32> = doubles.iter().enumerate().map(nudge).collect();
        check_slice(
            &plan,
            &doubles,
            Blur::exact::<f64>(),
            &doubles.iter().map(|&x| x.into()).collect::<Vec<_>>(),
        );
        check_slice(
            &plan,
            &singles,
            Blur::exact::<f32>(),
            &singles.iter().map(|&x| x.into()).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn estimates_and_kernels_equal_the_exact_path_on_text() {
    let mut numbers = Numbers::new(2);
    // A tile of short numbers takes another way than one of long numbers.
    for (plan, digits) in
        plans().flat_map(|plan| [3, 8, 9, 13, 15, 17, 30].map(|digits| (plan.clone(), digits)))
    {
        let write = |x: f64| match digits {
            3 => format!("{:.3}", x.clamp(-1e4, 1e4)),
            8 => format!("{:.8}", x.clamp(-1e4, 1e4)),
            9 => format!("{x:.8e}f").replace("ff", "f").replace("NaNf", "nan"),
            13 => print::text(|out| print::hexfloat(out, Dyadic::from_f64(x))),
            _ => format!("{x:.digits$e}", digits = digits - 1),
        };
        let words: Vec<String> = (0..60).map(|_| write(numbers.hard_case(&plan.format))).collect();
        let exact: Vec<Value> = words.iter().map(|word| word.parse().unwrap()).collect();
        for (index, value) in exact.iter().enumerate() {
            let quick = plan.convert(value, plan.random(Position::at(index as u64)));
            assert_eq!(
                quick,
                exactly(&plan, value, index),
                "{value} as {} {:?}",
                plan.format,
                plan.rounding
            );
        }
        let (batch, mut values) =
            (Batch::of_words(words.iter().map(String::as_str), |_| 1), vec![0.0; words.len()]);
        let unusual = |token| str::from_utf8(batch.text_of(token).ok()?).ok()?.parse().ok();
        let (len, blur) =
            Notation::default().approximate(&batch, &batch.tokens, 1, &mut values, unusual);
        assert_eq!(len, words.len());
        if plan.format.width() <= 32 {
            check_slice(&plan, &values, blur, &exact);
        }
    }
}

#[test]
fn quick_errors_equal_exact_ones() {
    let mut numbers = Numbers::new(3);
    for plan in
        plans().filter(|plan| plan.rounding.keeps_values() && plan.rule.mode == Mode::NearestEven)
    {
        for _ in 0..200 {
            let digits = numbers.below(25) as usize;
            let input: Value =
                format!("{:.digits$e}", numbers.hard_case(&plan.format)).parse().unwrap();
            let result = plan.decode(plan.convert(&input, 0).code);
            for kind in [Deviation::Absolute, Deviation::Relative, Deviation::Ulps] {
                use crate::number::print::{measure, text};
                let exact = text(|out| {
                    kind.exact(&result, &input, &plan.format)
                        .into_iter()
                        .for_each(|size| measure(out, &size))
                });
                assert_eq!(
                    text(|out| kind.write(out, &result, &input, &plan.format)),
                    exact,
                    "{input} as {}",
                    plan.format
                );
            }
        }
    }
}

#[test]
#[ignore = "takes minutes: cargo test --release -- --ignored"]
fn kernels_equal_the_scalar_path_on_every_f32() {
    let check = |plan: &Plan, first: u32| {
        let values: [f32; TILE] = std::array::from_fn(|lane| f32::from_bits(first + lane as u32));
        let mut results = [([0; TILE], [0; TILE]); 2];
        for ((codes, flags), wanted) in
            results.iter_mut().zip([Wanted::All, Wanted::AllButUnderflow])
        {
            plan.encode_slice(
                &values,
                Blur::exact::<f32>(),
                &|lane| values[lane].into(),
                &mut Lanes { start: Position::at(0), wanted, codes, flags },
            );
        }
        for (lane, &value) in values.iter().enumerate() {
            let Encoded { code, flags } = plan.convert(&value.into(), 0);
            let [full, plain] = [0, 1]
                .map(|kernel| (u128::from(results[kernel].0[lane]), results[kernel].1[lane] as u8));
            assert_eq!(
                (full, plain),
                ((code, flags.0), (code, flags.0 & !Flags::UNDERFLOW.0)),
                "{value:e} as {}",
                plan.format
            );
            let by_half = match &*plan.format.name {
                "f16" => half::f16::from_f32(value).to_bits().into(),
                "bf16" => half::bf16::from_f32(value).to_bits().into(),
                _ => code,
            };
            assert!(value.is_nan() || code == by_half, "{value:e} as {}", plan.format);
        }
    };
    std::thread::scope(|scope| {
        for name in ["f16", "bf16", "e4m3fn"] {
            scope.spawn(move || {
                let plan = Plan::nearest(Format::named(name));
                (0..=u32::MAX).step_by(TILE).for_each(|first| check(&plan, first));
            });
        }
    });
}
