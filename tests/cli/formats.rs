//! Names, and the commands that describe formats: `info`, `table` and `size`.

use crate::checks::{gives, json_lines, mentions, refuses_each};

#[test]
fn names_come_out_canonical() {
    gives(&[
        (
            "encode torch.float8_e4m3fn,f8E4M3,F8_E4M3,jnp.bfloat16,UintB4,si8,e5m10,e4m3fnuz:bias=11 --fields format 1",
            "e4m3fn e4m3ieee e4m3fn bf16 uint4 int8 f16 e4m3b11fnuz",
        ),
        (
            "encode e4m5ieee,e2m1ieee,E5M2:BIAS=12,mxfp8:scale_rule=ceil,f143:log2-scale=3 --fields format 1",
            "e4m5 e2m1ieee e5m2:bias=12 mxfp8_e4m3:scale-rule=ceil e4m3fnuz:log2-scale=3",
        ),
    ]);
}

#[test]
fn every_alias_names_its_format() {
    for format in json_lines("table --json") {
        for alias in format["aliases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|alias| alias.as_str().unwrap())
            .filter(|alias| !alias.starts_with("Quantized"))
        {
            assert_eq!(json_lines(&format!("info {alias} --json"))[0], format);
        }
    }
}

#[test]
fn bad_names_and_parameters_give_the_allowed_range() {
    refuses_each(&[
        ("info e16m3", "2 to 15"),
        ("info int65", "1 to 64"),
        ("info e04m3", "e4m3"),
        ("info e2m01fn", "e2m1fn"),
        ("info binary8p8se", "1 to 15 exponent bits"),
        ("info f16:bias=99999", "-32768 to 32768"),
        ("info int8:scale=-1", "positive"),
        ("info int8:scale=1e999999", "out of range"),
        ("info uint4:zero-point=16", "0 to 15"),
        ("info f143:log2-scale=32", "-32 to 31"),
        ("info int8:scale=1 --scale 2", "twice"),
        ("info mxfp4:scale=2", "its own scale"),
        ("info QuantizedS8", "needs a scale"),
        ("encode int8:scale=auto 1", "analyze and cast"),
    ]);
}

#[test]
fn limits() {
    gives(&[
        (
            "info ue5m3,binary8p4se,e4m3:scale=0.5,int4 --fields max,min_subnormal,eps,has_negative_zero",
            "114688 0.00000762939453125 0.125 false|224 0.0009765625 0.125 false|224 0.0009765625 0.125 true|7  1 false",
        ),
        ("info f80 --fields width,mantissa_bits,bias", "80 64 16383"),
    ]);
    mentions("info e2m1", &["always saturates to 6", "0.5, 1, 1.5, 2, 3, 4, 6"]);
}

#[test]
fn ranges_are_closed_and_in_the_order_of_codes() {
    gives(&[
        ("table e2m1 --range -1..0.7 -p", "0|0.5|-0|-0.5|-1"),
        ("table e5m2 --range 5e4.. -p", "57344|inf"),
        ("table e4m3fnuz --range -0.001..0 --fields bits", "0x00|0x81"),
        ("table int4 --range -2..1 -p", "0|1|-2|-1"),
        ("table intb2 --range -2..9 -p", "-1|1|3"),
        ("table ue4m3 --range -5..0 -p", "0"),
        ("table e4m3 --range 1.01..1.02 -p", ""),
        ("table e4m3 --range 500..600 -p", ""),
        ("table f80 --range 2-2^-63..2 --fields hex", "3fffffffffffffffffff|40008000000000000000"),
    ]);
    refuses_each(&[
        ("table f32 -p", "--range"),
        ("table f32 --range 1..2", "at most 100000"),
        ("table f16 --grid", "up to 8 bits"),
        ("table f16 --range 2..1", "lower end first"),
    ]);
}

#[test]
fn sizes() {
    gives(&[(
        "size int4,e3m2,tf32,mxfp6_e3m2,nvfp4 -p 5 7e9 4096x11008",
        "3 4 20 25 9|3500000000 5250000000 28000000000 5468750000 3937500000|22544384 33816576 180355072 35225600 25362432",
    )]);
    mentions("size mxfp4 4096x4096", &["8.50 MiB", "4.25 bits"]);
    refuses_each(&[
        ("size f16 1.5", "not a count"),
        ("size f16 -1", "not a count"),
        ("size f16 1e40", "limit"),
        ("size f16 0x10", "decimal"),
    ]);
}
