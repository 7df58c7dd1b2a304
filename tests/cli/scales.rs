//! Scales, blocks, `round-scale` and `--like`.

use crate::checks::{condensed, gives, mentions, refuses, refuses_each};

#[test]
fn a_scale_divides_exactly() {
    assert_eq!(
        condensed("encode int8:scale=0.1 --fields stored,value,flags", "0.15 0.25 0.3"),
        "2 0.2 inexact|2 0.2 inexact|3 0.3 exact"
    );
    gives(&[
        ("encode uint8:scale=1/3:zero-point=3 --fields stored,value 0.5 -9", "5 2/3|0 -1"),
        ("encode int8:scale=0.1f -p 0.15", "0x01"),
    ]);
}

#[test]
fn blocks() {
    gives(&[
        ("encode mxfp4 -p 1 inf", "0xff:0x0|0xff:0x0"),
        ("encode mxint8,nvfp4 -p 0", "0x00:0x00 0x08:0x0"),
        ("encode mxfp8 --scale-rule all --fields scale_bits 470", "0x7f 0x80 0x7f 0x80"),
        ("decode nvfp4:scale=0.1 --fields scale,value 0x40:0xf", "0.2 -1.2"),
    ]);
    assert!(
        condensed("encode mxfp4 --fields block,scale", &("1 ".repeat(32) + "64"))
            .ends_with("0 0.25|1 16")
    );
    mentions("encode mxfp4 0.3 -1.2 7", &["amax 7", "1 clipped", "bytes a1 07"]);
    assert_eq!(refuses("encode nvfp4", "1\n".repeat(20) + "x", "line 21").lines().count(), 16);
}

#[test]
fn powers_of_two() {
    gives(&[
        ("round-scale -r all -p 3 2.9 0 inf", "2 4 4|2 4 2|0 0 0|inf inf inf"),
        ("round-scale --for e4m3 --fields value,multiplier,clips 448 449", "1 1 false|2 0.5 false"),
        (
            "round-scale --for mxfp8 --scale-rule floor,rceil --fields scale_bits,clips 500",
            "0x7f true 0x80 false",
        ),
        ("round-scale --from f64 --fields log2 1e300", "996"),
    ]);
    mentions("round-scale 7.9999995", &["exact answer is 4", "torchao gives 8"]);
    mentions("round-scale --for mxfp8 --scale-rule rceil 7168.0005", &["0x84", "torchao's is 16"]);
    refuses_each(&[
        ("round-scale -1", "negative"),
        ("round-scale --like cuda 1", "only torchao"),
        ("round-scale --for nvfp4 1", "no power of two"),
    ]);
}

/// The profiles without committed vectors.
#[test]
fn libraries() {
    gives(&[
        ("encode e2m1 --like cuda,cutlass -p -nan", "0x7 0xf"),
        ("encode e8m0 --like cuda,cutlass -p -1.25 inf", "0x80 0x80|0xfe 0xff"),
        ("encode bf16 --like cuda@13 -p -nan", "0x7fff"),
        ("encode tf32,ue4m3 --like cutlass -p -1024.5", "0x62401 0x7e"),
        ("encode f143 --like popart --saturate --log2-scale 1 -p 0.75 250 inf", "0x44|0x7f|0x80"),
        (
            "encode f16 --like megdnn,paddle,paddle-legacy -p 2049 0.3 65505",
            "0x6801 0x6800 0x6800|0x34cd 0x34cd 0x34cc|0x7bff 0x7bff 0x7c00",
        ),
        ("encode int32 --scale 1 --like megdnn -p 1e10 nan", "0x7fffff80|0x80000000"),
        ("arith bf16 --like megdnn --fields format,value 256+1 'x=256+1'", "f32 257|bf16 256"),
    ]);
    mentions(
        "encode e4m3 --like all 500",
        &["ml_dtypes overflow gives NaN", "cutlass overflow saturates"],
    );
    refuses_each(&[
        ("encode f16 --like torch@1.0 1", "torch@2.16"),
        ("encode f16 --like troch 1", "did you mean torch"),
        ("encode f16 --like torch -r up 1", "its own mode"),
    ]);
}
