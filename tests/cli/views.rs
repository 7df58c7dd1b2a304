//! The shapes of output.

use serde_json::json;

use crate::checks::{condensed, gives, json_lines};
use crate::support::{numbits, output};

#[test]
fn json_has_every_field_with_its_type() {
    let expected = json!({
        "input": "0.1", "line": 1, "format": "bf16", "round": "nearest-even", "like": null, "bits": "0x3dcd", "hex": "3dcd",
        "binary": "0_01111011_1001101", "sign": 0, "biased_exponent": 123, "mantissa": 77, "exponent": -4,
        "stored": "0.10009765625", "value": "0.10009765625", "short": "0.1", "hexfloat": "0x1.9ap-4", "class": "normal",
        "flags": ["inexact"], "prev": "0.099609375", "next": "0.1005859375", "prev_bits": "0x3dcc", "next_bits": "0x3dce",
        "ulp": "0.00048828125", "error": 0.00009765625, "rel_error": 0.0009765625, "ulp_error": 0.2
    });
    assert_eq!(json_lines("encode bf16 0.1 --json"), [expected]);
    assert_eq!(
        json_lines("encode f16 1e9 0 --json --fields flags,rel_error,next"),
        [
            json!({"flags": ["overflow", "inexact"], "rel_error": null, "next": null}),
            json!({"flags": [], "rel_error": null, "next": "5.9604644775390625e-8"})
        ]
    );
    assert_eq!(
        json_lines("arith f16 1<2 --json --fields value,bits"),
        [json!({"value": true, "bits": null})]
    );
}

#[test]
fn plain_results_stand_side_by_side_and_csv_has_a_row_each() {
    gives(&[
        (
            "encode f16,e4m3 -r up,down --fields hex,class 0.1",
            "2e67 normal 2e66 normal 1d normal 1c normal",
        ),
        ("encode fp6 --csv --fields format,value 0.3", "format,value|e2m3,0.25|e3m2,0.3125"),
    ]);
    assert_eq!(condensed("encode f16 --csv --fields bits", ""), "bits");
}

#[test]
fn input_starts_no_formula() {
    gives(&[(
        "arith f16 --csv --fields input -1.5 -1+2 pow(2,3)",
        "input|-1.5|'-1+2|\"pow(2,3)\"",
    )]);
}

/// One of each view for people.
const FOR_PEOPLE: &[&str] = &[
    "encode 1e-5",
    "encode -f f128,f80,f64,f32,int64,e8m0,binary8p1se,intb2,e15m0 --explain -1e-300 0.3 1e300",
    "encode f32 -r all 0.1 -1e-40",
    "encode uint8:scale=1/3584:zero-point=7 0.01",
    "encode f16,e8m0 --like all nan -0 1e-9",
    "encode nvfp4:scale=0.003 1e-9 -5 1e999999",
    "encode mxint8 nan",
    "decode 0x7fc1",
    "decode 0x00000001",
    "decode 0x3ff0000000000001",
    "decode mxfp4 0xff:0x3",
    "decode bf16 --packed 0xbf800001",
    "arith 1/3+1e-9",
    "arith f128 exp(1/3)",
    "arith e4m3 fma(0.3,100,-30.1)",
    "arith f32 lrint(1e30)",
    "table",
    "table f128",
    "table int64",
    "table bf16 --range 0..1e-39",
    "table e8m0 --grid",
    "table int8 --grid",
    "table e3m4 --grid",
    "table uint1 --grid",
    "table e2m1 --op fma --range 4..6",
    "info f128",
    "info nvfp4",
    "info int1",
    "info fp8",
    "size 7e9",
    "round-scale 1e-45",
    "round-scale --for mxint8 0",
    "round-scale --for int8 nan 3 --explain",
    "analyze model.safetensors",
    "analyze specials.safetensors",
    "analyze empty.npy",
    "analyze model.safetensors --table",
    "diff 1 1",
    "diff f128 0.1 0.1",
    "diff model.safetensors model.e4m3fn.safetensors -f f16 --max-ulp 99999",
];

#[test]
fn views_for_people_fit_80_columns_and_say_the_same_in_colour() {
    for arguments in FOR_PEOPLE {
        let plain = output(arguments, "");
        assert!(!plain.is_empty() && !plain.contains('\x1b'), "{arguments}");
        assert!(plain.lines().all(|line| line.chars().count() <= 80), "{arguments}:\n{plain}");
        let colored = output(&format!("{arguments} --color always"), "");
        assert!(colored.contains('\x1b'), "{arguments}");
        let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
        assert_eq!(
            words(&anstream::adapter::strip_str(&colored).to_string()),
            words(&plain),
            "{arguments}"
        );
    }
}

#[test]
fn a_table_has_a_cap() {
    let run = numbits("encode f16 --table --fields bits")
        .write_stdin("1\n".repeat(100_001))
        .assert()
        .code(2);
    assert_eq!(run.get_output().stdout.iter().filter(|&&byte| byte == b'\n').count(), 100_002);
}
