use crate::checks::{condensed, gives, mentions, refuses, refuses_each};
use crate::support::{numbits, output};

#[test]
fn rounds_once_from_the_exact_input() {
    gives(&[
        ("encode f16 -p 1+2^-11+2^-40 1.00048828125000000001", "0x3c01|0x3c01"),
        ("encode f16 -p --via f32 1+2^-11+2^-40", "0x3c00"),
        ("encode f32 -p 17.328679084777833", "0x418aa123"),
        ("encode bf16 -p 16842753 16842753f", "0x4b81|0x4b80"),
        (
            "encode f16 -p 1e999999999999999999999 -1e-999999999 2^-99999999999",
            "0x7c00|0x8000|0x0000",
        ),
        ("encode f16 -r up -p 1e-999999999", "0x0001"),
        (
            "encode uint64 -p 18446744073709551614.5 1e30 -0.4",
            "0xfffffffffffffffe|0xffffffffffffffff|0x0000000000000000",
        ),
    ]);
}

#[test]
fn saturates_flushes_and_gathers_flags() {
    gives(&[
        (
            "encode e5m2 --saturate --fields value,flags -inf 1e9",
            "-57344 overflow+inexact|57344 overflow+inexact",
        ),
        (
            "encode f16 --ftz --fields value,flags -2^-15 2^-14",
            "-0 underflow+inexact|0.00006103515625 exact",
        ),
        ("encode ue4m3 --fields value,flags -1e-99 -0", "nan invalid|0 exact"),
        ("encode ue4m3 --saturate --fields value -1", "0"),
        ("encode f32 --via f16 --fields value,flags 1e5", "inf overflow+inexact"),
    ]);
    numbits("encode f16 -p --fail-on underflow,overflow 1e5 1")
        .assert()
        .code(1)
        .stdout("0x7c00\n0x3c00\n");
    numbits("encode f16 --fail-on underflow").write_stdin("1\n1e-7\n").assert().code(1);
    numbits("encode f16 --fail-on underflow").write_stdin("1\n2^-24\n0.1\n").assert().code(0);
}

#[test]
fn negative_values_need_no_dashes() {
    gives(&[
        (
            "encode -inf -pi -max -e -(1+2) -.5 -f f16 -nan --fields hex",
            "fc00|c248|fbff|c170|c200|b800|fe00",
        ),
        ("encode -pf f16 --scale 2 -3", "0xbe00"),
    ]);
}

#[test]
fn packs_and_writes_raw_bytes() {
    gives(&[
        ("encode int4 --packed 1 -2 3", "0xe1|0x03"),
        ("encode int2 --packed --high-first 1 -1", "0x70"),
        ("encode mxfp4 --packed 1 6", "0x7f:0x72"),
    ]);
    for (format, bytes) in [
        ("tf32", &b"\x00\x00\x80\x3f\x00\x00\xc0\x40"[..]),
        ("e2m1", b"\x72"),
        ("e3m2", b"\x0c\x16"),
        ("f16 --big-endian", b"\x3c\x00\x46\x00"),
    ] {
        numbits(&format!("encode {format} --raw"))
            .write_stdin("1 6")
            .assert()
            .stdout(bytes.to_vec());
        numbits(&format!("decode {format} --raw")).write_stdin(bytes).assert().stdout("1\n6\n");
    }
}

#[test]
fn the_card_explains_each_surprise() {
    mentions("encode bf16 257", &["tie", "last bit is 0"]);
    mentions("encode e4m3 500", &["above 464", "--saturate gives 448", "cutlass give 448"]);
    mentions("encode f16 -1e5", &["anything at or below -65520"]);
    mentions("encode f16 -r up 65505", &["anything above 65504"]);
    mentions("encode e5m2fnuz -1e-9", &["underflowed to zero", "no -0"]);
    mentions("encode bf16 16842753", &["through f32", "0x4b80"]);
    mentions("encode f16 1e-6", &["subnormal", "5 of the usual 11"]);
    mentions("encode f16 1e999999999", &["overflowed"]);
    mentions("encode e4m3 --saturate 1e999999999", &["not computed"]);
    mentions("encode nan", &["e2m1", "invalid"]);
}

#[test]
fn check_names_the_rule() {
    let log = "0.2691408770292272 0x3e89\n-0.1 0xbdcc\nnan 0xffc1\n";
    assert!(
        output("encode bf16 -r all --check", log)
            .starts_with("3 lines of bf16: toward-zero explains them all")
    );
    numbits("encode bf16 --check --fields explained,lines,first_mismatch")
        .write_stdin(log)
        .assert()
        .code(1)
        .stdout("1\t3\t1\n");
    assert_eq!(
        condensed("encode e4m3 --like ml_dtypes,torch --check --fields like,explained", "500 0x7e"),
        "ml_dtypes@0.7 0|torch@2.16 1"
    );
    assert_eq!(
        condensed(
            "encode mxfp4 --scale-rule floor,ceil --check --fields explained",
            "7 0x80:0x6\n1 0x80:0x1"
        ),
        "0|2"
    );
    refuses("encode bf16 --check", "1 0x3f80 0", "has 3 values");
    refuses("encode bf16 --check", "", "no line");
}

#[test]
fn refusals_say_what_to_do() {
    refuses_each(&[
        ("encode f16 0x3c00", "numbits decode"),
        ("encode e2m1 nan", "e2m1 has no NaN"),
        ("encode bflaot16 1", "bfloat16"),
        ("encode f16 9**9**9**9", "no exact value"),
        ("encode f16 sqrt(2)", "numbits arith"),
        ("encode f16 1,5", "--decimal-comma"),
        ("encode e2m1 --packed --big-endian 1", "needs --raw"),
        ("encode -p 1", "name them"),
        ("encode fp6 -p 1", "e2m3,e3m2"),
        ("encode f16 -r rtn 1", "nearest-even or down"),
        ("encode f16 --fields bist 1", "did you mean bits"),
    ]);
}
