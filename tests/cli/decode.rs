use crate::checks::{condensed, gives, mentions, refuses, refuses_each};

#[test]
fn reads_every_spelling() {
    gives(&[
        (
            "decode f16 -p 0X3C00 3c00 0011110000000000 0b0_01111_0000000000 '0 01111 0000000000' 0xH3C00 0x3c00u",
            "1|1|1|1|1|1|1",
        ),
        ("decode -p 0xR3F80 0f3F800000 0d3FF0000000000000", "1|1|1"),
        ("decode f16 --radix 16 --fields bits 0b10 0f80", "0x0b10|0x0f80"),
        ("decode int8 --radix 10 -p -128 255", "-128|-1"),
        ("decode tf32 -p 0x3f802000 0x1fc01", "1.0009765625|1.0009765625"),
    ]);
    assert_eq!(condensed("decode f16", "16'h3C00 16'b0_01111_0000000000 16'd15360"), "1|1|1");
}

#[test]
fn splits_words_as_wide_as_registers() {
    gives(&[
        ("decode bf16 --packed -p 0x00003fc0", "1.5|0"),
        ("decode e3m2 --packed --high-first -p 0x316", "1|6"),
        ("decode mxfp4 --packed -p 0x80:0x72", "2|12"),
    ]);
    assert_eq!(
        condensed("decode f32 --packed", &format!("0x{}", "3f800000".repeat(16))),
        ["1"; 16].join("|")
    );
}

#[test]
fn x87_has_invalid_and_redundant_encodings() {
    gives(&[(
        "decode f80 --fields class,hexfloat 0x3fff0000000000000000 0x00008000000000000000 0x7fff8000000000000000",
        "nan nan|normal 0x1p-16382|infinite inf",
    )]);
}

#[test]
fn neighbours_stop_at_the_ends() {
    gives(&[
        (
            "decode f16 --fields prev_bits,next_bits 0x7bff 0x7c00 0x8000 0x8001 0x7e00",
            "0x7bfe 0x7c00|0x7bff |0x8001 0x0001|0x8002 0x8000| ",
        ),
        ("decode e4m3fnuz --fields prev_bits,next_bits 0x7f 0x81", "0x7e |0x82 0x00"),
        ("decode int4 --fields prev,next 0x8 0xf", " -7|-2 0"),
    ]);
}

#[test]
fn converts_and_explains() {
    gives(&[
        ("decode f32 0x3e89ccd5 --to bf16 -r rtz,rne --fields bits", "0x3e89 0x3e8a"),
        ("decode f16 0x7c01 --to f32 --fields bits,flags", "0x7fc00000 invalid"),
    ]);
    mentions("decode f16 0x7c01", &["signalling", "payload, 0x1"]);
    mentions("decode 0x80", &["NaN takes the place of -0", "two's complement"]);
}

#[test]
fn guesses_nothing() {
    refuses_each(&[
        ("decode f16 4000", "--radix"),
        ("decode bf16 0xbf803fc0", "f32, int32 and uint32"),
        ("decode bf16 0xH3C00", "is f16 by its prefix"),
        ("decode tf32 0x3f800001", "low 13 bits"),
        ("decode f16 1.5", "numbits encode"),
        ("decode mxfp4 0x3", "0x7f:0x3"),
        ("decode bf16 --packed 0xfc0", "leading zeros"),
        ("decode -p 0x80", "name a format"),
    ]);
    assert_eq!(refuses("decode f16 --raw", *b"\x00\x3c\x00", "1 byte left over"), "1\n");
    assert_eq!(refuses("decode e3m2 --raw", *b"\x0c\x4c", "word 2"), "1\n");
}
