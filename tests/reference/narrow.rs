//! Every code, and every midpoint with its two sides, of every format of up to 16 bits.

use half::{bf16, f16};
use numbits::{Format, Mode, Plan, Rounding, Value};

use crate::oracle::formats;
use crate::support::output;

fn same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

#[test]
fn every_code_has_its_value() {
    for oracle in formats() {
        let listed = output(&format!("table -f {} --fields value,short", oracle.name), "");
        assert_eq!(listed.lines().count(), oracle.values.len());
        for (line, &expected) in listed.lines().zip(&oracle.values) {
            let (value, short) = line.split_once('\t').unwrap();
            assert!(same(value.parse().unwrap(), expected), "{}: {value}", oracle.name);
            let back = oracle.round(short.parse().unwrap(), 0.0, Mode::NearestEven).unwrap();
            assert!(
                same(oracle.values[back.0 as usize], expected) && !back.1.contains("overflow"),
                "{}: {short}",
                oracle.name
            );
        }
    }
}

#[test]
fn every_midpoint_rounds_as_a_search_says() {
    for oracle in formats() {
        let around = |x: f64| [x.next_down(), x, x.next_up()];
        let inputs: Vec<f64> = oracle
            .gaps()
            .flat_map(|(low, high)| [around(low), around((low + high) / 2.0)])
            .flatten()
            .chain([-0.0, 1e300, f64::INFINITY, f64::NEG_INFINITY])
            .collect();
        for mode in Mode::DETERMINISTIC {
            let plan =
                Plan::new(oracle.name.parse().unwrap(), &Rounding { mode, ..Rounding::default() })
                    .unwrap();
            for &x in &inputs {
                let (result, (code, flags)) =
                    (plan.encode(&x.into(), 0).unwrap(), oracle.round(x, 0.0, mode).unwrap());
                assert_eq!(
                    (result.code, &*result.flags.to_string()),
                    (code.into(), flags),
                    "{x:e} as {} {mode:?}",
                    oracle.name
                );
            }
        }
    }
}

#[test]
fn midpoints_in_decimal_round_the_same_in_a_stream() {
    for oracle in formats() {
        let mut cases = Vec::new();
        for middle in
            oracle.gaps().map(|(low, high)| (low + high) / 2.0).filter(|&middle| middle != 0.0)
        {
            let exact = Value::from(middle).to_string();
            let (digits, exponent) = exact.split_at(exact.find('e').unwrap_or(exact.len()));
            let farther = format!(
                "{digits}{}000000000000000000001{exponent}",
                if digits.contains('.') { "" } else { "." }
            );
            cases.extend([(exact.clone(), middle, 0.0), (farther, middle, middle)]);
        }
        let input: String = cases.iter().map(|case| format!("{}\n", case.0)).collect();
        let results = output(&format!("encode -f {} -r all --fields hex", oracle.name), &input);
        assert_eq!(results.lines().count(), cases.len());
        for (line, (text, middle, excess)) in results.lines().zip(&cases) {
            let codes: Vec<u32> =
                line.split('\t').map(|code| u32::from_str_radix(code, 16).unwrap()).collect();
            assert_eq!(
                codes,
                Mode::DETERMINISTIC.map(|mode| oracle.round(*middle, *excess, mode).unwrap().0),
                "{text} as {}",
                oracle.name
            );
        }
    }
}

#[test]
fn sixteen_bit_floats_agree_with_half() {
    type Conversions = (fn(u16) -> f32, fn(f32) -> u16);
    let conversions: [(&str, Conversions); 2] = [
        ("f16", (|code| f16::from_bits(code).to_f32(), |x| f16::from_f32(x).to_bits())),
        ("bf16", (|code| bf16::from_bits(code).to_f32(), |x| bf16::from_f32(x).to_bits())),
    ];
    for (name, (widen, narrow)) in conversions {
        let format: Format = name.parse().unwrap();
        assert!(
            (0..=u16::MAX)
                .all(|code| same(format.decode(code.into()).to_f64(), widen(code).into()))
        );
        let middles = (0..u16::MAX).map(|code| widen(code) / 2.0 + widen(code + 1) / 2.0);
        let values: Vec<f32> =
            middles.flat_map(|x| [x.next_down(), x, x.next_up()]).filter(|x| !x.is_nan()).collect();
        let mut codes = vec![0; values.len()];
        Plan::new(format, &Rounding::default()).unwrap().encode_f32s(&values, &mut codes).unwrap();
        assert!(values.iter().zip(codes).all(|(&x, code)| code == u32::from(narrow(x))));
    }
}
