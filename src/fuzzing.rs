//! What the fuzzer checks: no parser panics, and what parses keeps its promises.

use crate::arith::{Calculator, Detail, Program, evaluate_formula};
use crate::convert::Plan;
use crate::format::{Format, Parameters, Pattern, Radix, Spec};
use crate::number::Value;
use crate::stream::{Batch, Column, Grouping, Notation, Reader, Syntax, Token};
use crate::tensor::files::npy::Header;

/// A literal prints as itself, and rounds alike on the quick path and the exact one.
pub fn value(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let _ = Notation { decimal_comma: true }.parse(&text);
    let Ok(value) = text.parse::<Value>() else { return };
    for name in ["e4m3fn", "f32", "f128", "int64"] {
        let plan = Plan::nearest(Format::named(name));
        assert_eq!(plan.convert(&value, 0), plan.convert_exactly(&value, 0));
    }
    if value.log2().is_some_and(|log2| log2.abs() < 5000) {
        assert_eq!(
            value.to_string().parse::<Value>().expect("a printed value parses").ratio(),
            value.ratio()
        );
    }
}

/// A pattern's code fits its format, and the quick reading agrees with the full one.
pub fn bits(data: &[u8]) {
    for radix in [None, Some(Radix::Binary), Some(Radix::Decimal), Some(Radix::Hex)] {
        let _ = Pattern::parse(data, radix).map(|pattern| pattern.formats());
        for format in ["e2m1", "e3m2", "tf32", "f80", "f128", "int1"].map(Format::named) {
            let code = Pattern::read(data, radix, &format);
            assert_eq!(code, Pattern::parse(data, radix).and_then(|pattern| pattern.code(&format)));
            let mut lanes = Vec::from_iter(code);
            let _ = Pattern::read_lanes(data, radix, &format, false, &mut lanes);
            assert!(lanes.iter().all(|code| code.unbounded_shr(format.width()) == 0));
        }
    }
}

/// A canonical name is its own canonical name, and a format's largest value encodes as itself.
pub fn format(data: &[u8]) {
    for spec in
        Spec::parse_list(&String::from_utf8_lossy(data), &Parameters::default()).unwrap_or_default()
    {
        let name = spec.to_string();
        assert_eq!(
            Spec::parse_list(&name, &Parameters::default()).expect("a canonical name parses")[0]
                .to_string(),
            name
        );
        let format = spec.element;
        assert_eq!(Plan::nearest(format.clone()).convert(&format.max(), 0).code, format.max_code());
    }
}

/// The result is the same with and without a trace.
pub fn expression(data: &[u8]) {
    let (text, mut program) = (String::from_utf8_lossy(data), Program::default());
    let format = Format::named(["bf16", "f64", "e4m3fn", "int8"][data.len() % 4]);
    let _ = evaluate_formula(&text, &format);
    if program.compile(&text).is_ok() {
        let mut calculator =
            Calculator::new(Plan::nearest(format), None, false).expect("a plain format");
        let [plain, traced] = [Detail::Result, Detail::Trace].map(|detail| {
            calculator
                .evaluate(&program, &text, Default::default(), 0, detail)
                .map(|answer| answer.evaluation.flags)
        });
        assert_eq!(plain, traced);
    }
}

/// The tokens do not depend on the size of the reads, and their approximations are near.
pub fn stream(data: &[u8]) {
    let column = |name| Syntax::Column(Column::new(name, None, false).expect("a column's name"));
    for syntax in [
        Syntax::values(None, false),
        Syntax::values(Some(b'|'), true),
        Syntax::lines(),
        column("w"),
        column("2"),
    ] {
        let [whole, trickled] = [1 << 16, 3].map(|size| {
            let (mut reader, mut batch, mut found) = (
                Reader::new(data, syntax.clone(), Grouping::Count(2)),
                Batch::default(),
                Vec::new(),
            );
            while reader.next(&mut batch, size) {
                let mut values = vec![0.0; batch.tokens.len()];
                let exact = |token: Token| {
                    str::from_utf8(batch.text_of(token).ok()?)
                        .expect("a token is UTF-8")
                        .parse::<Value>()
                        .ok()
                };
                let (len, _) =
                    Notation::default().approximate(&batch, &batch.tokens, 1, &mut values, exact);
                for (&token, nearby) in
                    batch.tokens.iter().zip(&values[..len]).filter(|pair| !pair.1.is_nan())
                {
                    assert!(
                        exact(token)
                            .expect("an approximated token parses")
                            .to_f64()
                            .to_bits()
                            .abs_diff(nearby.to_bits())
                            <= 6
                    );
                }
                found.extend(
                    batch
                        .tokens
                        .iter()
                        .map(|&token| (token.line, batch.text_of(token).ok().map(<[u8]>::to_vec))),
                );
            }
            found
        });
        assert_eq!(whole, trickled);
    }
}

/// Any header is read or refused.
pub fn npy(data: &[u8]) {
    let len = (data.len() as u16).to_le_bytes();
    for file in [data, &[&b"\x93NUMPY\x01\x00"[..], &len, data].concat()] {
        let _ = Header::read(&mut &*file, file.len() as u64 + 48);
    }
}
