//! Blocks on the vector path and by estimates, held to plain fractions.

use super::{BlockPlan, Target};
use crate::convert::{Blur, Encoded, Lane, Lanes, Plan, Position, TILE, Wanted};
use crate::format::{Parameters, ScaleRule, Scaling, Spec};
use crate::number::{Ratio, Value};
use crate::stream::{Batch, Notation};
use crate::testing::{Numbers, roundings};

fn targets() -> Vec<Target> {
    let names = "mxfp8,mxfp8_e5m2,mxfp6_e2m3,mxfp6_e3m2,mxfp4,mxint8,nvfp4,nvfp4:scale=0.003,nvfp4:scale=0.00037f,nvfp4:scale=1/7";
    let specs = Spec::parse_list(names, &Parameters::default()).unwrap();
    let specs = specs.iter().flat_map(|spec| {
        ScaleRule::ALL
            .map(|rule| spec.with_rule(rule).or((rule == ScaleRule::Floor).then(|| spec.clone())))
    });
    specs
        .flatten()
        .flat_map(|spec| {
            roundings().into_iter().filter_map(move |rounding| Target::new(&spec, &rounding).ok())
        })
        .collect()
}

/// Blocks of a few bits each at a common size, so that ties and exact results are frequent.
fn blocks(numbers: &mut Numbers) -> Vec<f64> {
    let block = |_| {
        let (size, bits, special) = (
            2f64.powi(numbers.below(300) as i32 / [1, 15][numbers.below(2) as usize] - 12),
            1 + numbers.below(12),
            numbers.below(12),
        );
        let mut block: Vec<f64> = (0..32)
            .map(|_| (numbers.below(1 << bits) as f64 - f64::from(1 << (bits - 1))) / size)
            .collect();
        match special {
            0 => block.fill(0.0),
            1 => block[3] = [f64::NAN, f64::INFINITY][numbers.below(2) as usize],
            2 | 3 => block.iter_mut().for_each(|x| *x *= 0.003),
            _ => {}
        }
        block
    };
    (0..12).flat_map(block).collect()
}

fn check<T: Lane>(target: &Target, values: &[T], blur: Blur, exact: &[Value]) {
    let (mut elements, mut expected_scales) = (Vec::new(), Vec::new());
    target.encode_all(exact, Position::at(0), &mut elements, &mut expected_scales);
    for wanted in [Wanted::All, Wanted::AllButUnderflow, Wanted::Codes] {
        let (mut codes, mut flags, mut scales) = ([0; TILE], [0; TILE], [0; TILE / 16]);
        target.encode_slice(
            values,
            blur,
            &|lane| exact[lane].clone(),
            &mut scales,
            &mut Lanes { start: Position::at(0), wanted, codes: &mut codes, flags: &mut flags },
        );
        let context =
            || format!("{} {:?} {wanted:?}", target.blocks().unwrap().spec, target.rounding());
        assert_eq!(scales[..expected_scales.len()], expected_scales, "{}", context());
        for (lane, Encoded { code, flags: expected }) in elements.iter().enumerate() {
            assert!(
                u128::from(codes[lane]) == *code
                    && (wanted != Wanted::All || flags[lane] == u32::from(expected.0)),
                "{} {}",
                exact[lane],
                context()
            );
        }
    }
}

#[test]
fn the_vector_path_equals_the_scalar_one() {
    let mut numbers = Numbers::new(4);
    for target in targets() {
        let doubles = blocks(&mut numbers);
        let singles: Vec<f32> = doubles.iter().map(|&x| x as f32).collect();
        check(
            &target,
            &doubles,
            Blur::exact::<f64>(),
            &doubles.iter().map(|&x| x.into()).collect::<Vec<_>>(),
        );
        check(
            &target,
            &singles,
            Blur::exact::<f32>(),
            &singles.iter().map(|&x| x.into()).collect::<Vec<_>>(),
        );
        for words in [
            doubles.iter().map(|x| format!("{x:e}")).collect::<Vec<_>>(),
            doubles.iter().map(|x| format!("{x:.4}")).collect(),
        ] {
            let (batch, mut values) =
                (Batch::of_words(words.iter().map(String::as_str), |_| 1), doubles.clone());
            let unusual = |token| str::from_utf8(batch.text_of(token).ok()?).ok()?.parse().ok();
            let (_, blur) =
                Notation::default().approximate(&batch, &batch.tokens, 1, &mut values, unusual);
            check(
                &target,
                &values,
                blur,
                &words.iter().map(|word| word.parse().unwrap()).collect::<Vec<_>>(),
            );
        }
    }
}

/// log2 of an MX scale, straight from the rule's formula.
fn by_formula(rule: ScaleRule, amax: &Ratio, blocks: &BlockPlan) -> i64 {
    let (element, ceil) = (&blocks.spec.element, |x: &Ratio| {
        x.log2() + i64::from(x.reduced().exact_log2().is_none())
    });
    let (max, mantissa_bits) =
        (element.max_ratio(), element.float().map_or(6, |float| i64::from(float.mantissa_bits)));
    let log2 = match rule {
        ScaleRule::Floor => amax.log2() - max.log2(),
        ScaleRule::Ceil => ceil(amax) - max.log2(),
        ScaleRule::Even => {
            (amax + &Ratio::power_of_two(amax.log2() - mantissa_bits - 1)).log2() - max.log2()
        }
        ScaleRule::Rceil => ceil(&(amax / &max)),
    };
    log2.clamp(-127, 127)
}

#[test]
fn the_scalar_path_follows_the_formulas() {
    let mut numbers = Numbers::new(5);
    for target in targets().iter().filter(|target| target.rounding().keeps_values()) {
        let plan = target.blocks().unwrap();
        for block in blocks(&mut numbers).chunks(plan.block.len()) {
            let values: Vec<Value> =
                block.iter().map(|x| format!("{x:e}").parse().unwrap()).collect();
            let Some(exact) = values.iter().map(Value::ratio).collect::<Option<Vec<Ratio>>>()
            else {
                continue;
            };
            let Some(amax) = exact.iter().map(Ratio::abs).max().filter(|amax| !amax.is_zero())
            else {
                continue;
            };
            let scale = match &plan.block.scaling {
                Scaling::Mx(rule) => Ratio::power_of_two(by_formula(*rule, &amax, plan)),
                Scaling::Nv(tensor) => {
                    let tensor =
                        tensor.as_ref().map_or(Ratio::integer(1), |scale| scale.ratio.clone());
                    let own = (&amax / &(&tensor * &Ratio::integer(6)))
                        .clamp(Ratio::power_of_two(-6), Ratio::integer(448));
                    let e4m3 = Plan::nearest("e4m3fn".parse().unwrap());
                    &tensor
                        * &e4m3.decode(e4m3.convert_exactly(&own.into(), 0).code).ratio().unwrap()
                }
            };
            let mut elements = Vec::new();
            assert_eq!(
                plan.scale_value(plan.encode(&values, Position::at(0), &mut elements)).ratio(),
                Some(scale.clone()),
                "{}",
                plan.spec
            );
            let divided = |(i, x): (usize, &Ratio)| {
                plan.element.convert_exactly(
                    &(x / &scale).into(),
                    plan.element.random(Position::at(i as u64)),
                )
            };
            assert_eq!(
                elements,
                exact.iter().enumerate().map(divided).collect::<Vec<_>>(),
                "{}",
                plan.spec
            );
        }
    }
}
