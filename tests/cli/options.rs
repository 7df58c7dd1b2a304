//! Options alone and in pairs: each has an effect, or is refused with a reason.

use crate::support::numbits;

const ROUNDING: &str = "-r up; -r sr; --seed 5; --saturate; --ftz; --daz; --via e2m3; --like torchao; --fail-on inexact; \
    --scale 3; --zero-point 1; --log2-scale 2; --scale-rule ceil";
const OUTPUT: &str = "--explain; --table; --csv; --json; --fields format";
const TEXT: &str = "--column 2; --delimiter |; --decimal-comma";

/// A command, an input on which every option that it takes matters, and its own options.
const COMMANDS: [(&str, &str, &str); 7] = [
    (
        "encode e4m3",
        "0.33 500 0.003 1.05 0.3 -0.3",
        "--packed; --raw; --high-first; --big-endian; --check; --radix 16",
    ),
    (
        "decode e4m3",
        "0x01 0x7e 0x1234",
        "--packed; --raw; --high-first; --big-endian; --to f16; --keep-going",
    ),
    (
        "arith e4m3",
        "0.33\n500\n0.003\n1.05\n0.3\n-0.3\nabs(0.003)\n0.003*64",
        "--op sqrt; --bits; --from f16; --check",
    ),
    ("round-scale", "3.3 7.9999995 1e9", "--from f16; --for mxfp4"),
    ("size e4m3 --fields format,bytes", "5e0 1.0", ""),
    ("table e4m3 --range 2..2.5", "", "--grid; --op exp"),
    (
        "analyze specials.safetensors -f e4m3 --fields format,round,like,rmse",
        "",
        "--tensor tiny; --from bf16; --big-endian",
    ),
];

/// Options that ask for what the command does anyway, on this input.
const ALREADY_SO: [(&str, &str); 5] = [
    ("", "--delimiter |"),
    ("table", "--table"),
    ("table", "--like torchao"),
    ("decode", "--like torchao"),
    ("analyze", "--saturate"),
];

fn run(command: &str, options: &str, input: &str) -> std::process::Output {
    let run = numbits(&format!("{command} {options}")).write_stdin(input).output().unwrap();
    let has_reason = run.stderr.starts_with(b"numbits: ") || run.stderr.starts_with(b"error: ");
    assert!(
        matches!((run.status.code(), has_reason), (Some(0 | 1), _) | (Some(2), true)),
        "{command} {options}: {run:?}"
    );
    run
}

#[test]
fn no_option_is_ignored_and_no_pair_breaks() {
    for (command, input, own) in COMMANDS {
        let options: Vec<&str> = [ROUNDING, OUTPUT, TEXT, own]
            .iter()
            .flat_map(|list| list.split_terminator("; "))
            .collect();
        let base = run(command, "", input);
        for (i, option) in options.iter().enumerate() {
            let may_match =
                ALREADY_SO.iter().any(|(name, known)| command.starts_with(name) && option == known);
            assert!(may_match || run(command, option, input) != base, "{command} ignores {option}");
            options[..i]
                .iter()
                .for_each(|other| drop(run(command, &format!("{other} {option}"), input)));
        }
    }
}
