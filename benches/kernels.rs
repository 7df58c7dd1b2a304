//! The vector kernels' speed on one core, as a share of a plain copy's.

use std::hint::black_box;
use std::time::Instant;

use numbits::{Mode, Plan, Rounding};

/// Far more than a cache holds, so that the copy runs at the speed of memory.
const COUNT: usize = 1 << 25;

/// Values a second, at best.
fn rate(mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        COUNT as f64 / start.elapsed().as_secs_f64()
    };
    (0..5).map(once).fold(0.0, f64::max)
}

fn main() {
    let values: Vec<f32> =
        (0..COUNT as u32).map(|i| i.wrapping_mul(0x9e37_79b1) as i32 as f32 / 1e10).collect();
    let (mut copies, mut codes) = (vec![1.0; COUNT], vec![1; COUNT]);
    let copy = rate(|| black_box(&mut copies).copy_from_slice(&values));
    println!(
        "\n## Kernels on one core\n\n| Work | Values a second | Share of a copy |\n| --- | --- | --- |"
    );
    println!("| copy of f32 | {:.1} G | 100 % |", copy / 1e9);
    for (format, mode) in [
        ("e4m3fn", Mode::NearestEven),
        ("bf16", Mode::NearestEven),
        ("int8", Mode::Up),
        ("e4m3fn", Mode::Stochastic),
        ("int8:scale=0.01", Mode::NearestEven),
    ] {
        let plan =
            Plan::new(format.parse().unwrap(), &Rounding { mode, ..Rounding::default() }).unwrap();
        let speed = rate(|| plan.encode_f32s(&values, black_box(&mut codes)).unwrap());
        println!(
            "| f32 to {format}, {} | {:.1} G | {:.0} % |",
            mode.name(),
            speed / 1e9,
            100.0 * speed / copy
        );
    }
}
