//! Stochastic rounding is unbiased, and depends only on the seed and the position.

use numbits::{Mode, Plan, Rounding, Value};

use crate::support::{numbits, output};

const DRAWS: u64 = 100_000;

fn plan(format: &str, seed: u64) -> Plan {
    Plan::new(
        format.parse().unwrap(),
        &Rounding { mode: Mode::Stochastic, seed, ..Rounding::default() },
    )
    .unwrap()
}

/// Asserts that `hits` of [`DRAWS`] is within 4.5 standard deviations of `chance`.
fn assert_plausible(hits: usize, chance: f64, context: &str) {
    let deviation =
        (hits as f64 - DRAWS as f64 * chance) / (DRAWS as f64 * chance * (1.0 - chance)).sqrt();
    assert!(deviation.abs() < 4.5, "{context}: {deviation} standard deviations");
}

#[test]
fn the_mean_is_the_input() {
    for (format, low, high) in [
        ("e4m3fn", 1.0, 1.125),
        ("bf16", -258.0, -256.0),
        ("e2m1", 0.0, 0.5),
        ("int8:scale=0.25", 3.0, 3.25),
        ("intb2", -1.0, 1.0),
        ("e8m0", 2.0, 4.0),
    ] {
        for chance in [0.001, 0.1, 1.0 / 3.0, 0.5, 0.9] {
            let (plan, value) = (plan(format, 7), Value::from(low + chance * (high - low)));
            let results: Vec<f64> = (0..DRAWS)
                .map(|index| plan.decode(plan.encode(&value, index).unwrap().code).to_f64())
                .collect();
            assert!(results.iter().all(|&result| result == low || result == high));
            assert_plausible(
                results.iter().filter(|&&result| result == high).count(),
                chance,
                format,
            );
        }
    }
}

#[test]
fn neighbours_and_seeds_are_independent() {
    let (plans, half) = ([plan("int8", 0), plan("int8", 1)], Value::from(0.5));
    let draw = |seed: usize, index| plans[seed].encode(&half, index).unwrap().code;
    for lag in [1, 2, 32, 1024, 1 << 32] {
        assert_plausible(
            (0..DRAWS).filter(|&index| draw(0, index) == draw(0, index + lag)).count(),
            0.5,
            "lag",
        );
    }
    assert_plausible(
        (0..DRAWS).filter(|&index| draw(0, index) == draw(1, index)).count(),
        0.5,
        "seed",
    );
}

#[test]
fn threads_and_layout_change_nothing() {
    let (plan, value) = (plan("e4m3fn", 3), "0.3".parse().unwrap());
    let expected: String = (0..DRAWS)
        .map(|index| format!("{:#04x}\n", plan.encode(&value, index).unwrap().code))
        .collect();
    for (threads, item) in
        [("1", "0.3\n"), ("5", "0.3\n"), ("3", "[0.30], # note\n"), ("2", "3/10 ")]
    {
        numbits("encode e4m3 -r sr --seed 3")
            .env("NUMBITS_THREADS", threads)
            .write_stdin(item.repeat(DRAWS as usize))
            .assert()
            .stdout(expected.clone());
    }
    let rows = "0.1 0.7\n".repeat(3000);
    let singly = output("arith bf16 -r sr --op div --fields a_bits,bits", &rows).replace('\t', "");
    assert_eq!(output("arith bf16 -r sr --op div --fields bits", &rows), singly);
    assert_eq!(
        output("arith bf16 -r sr --op sqrt --fields bits", &"0.3\n".repeat(3000)),
        output("arith bf16 -r sr --fields bits", &"sqrt(0.3)\n".repeat(3000))
    );
}
