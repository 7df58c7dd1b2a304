//! Fuzzes the parser that `PARSER` names: value, bits, format, expression, stream or npy.

#![no_main]

use std::sync::LazyLock;

use numbits::fuzzing;

static CHECK: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("value") => fuzzing::value,
    Ok("bits") => fuzzing::bits,
    Ok("format") => fuzzing::format,
    Ok("expression") => fuzzing::expression,
    Ok("stream") => fuzzing::stream,
    Ok("npy") => fuzzing::npy,
    _ => panic!("set PARSER to value, bits, format, expression, stream or npy"),
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| CHECK(data));
