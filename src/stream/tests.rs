//! However the input is cut into reads, its tokens are the same.

use super::*;

/// Each token with its line, then any error.
fn tokens(input: &[u8], syntax: &Syntax, grouping: Grouping, read_size: usize) -> Vec<String> {
    let (mut reader, mut batch, mut found) =
        (Reader::new(input, syntax.clone(), grouping), Batch::default(), Vec::new());
    while reader.next(&mut batch, read_size) {
        assert_eq!(batch.first_index, found.len() as u64);
        let text =
            |&token: &Token| batch.text_of(token).map_or("fault".into(), String::from_utf8_lossy);
        found.extend(batch.tokens.iter().map(|token| format!("{}:{}", token.line, text(token))));
        found.extend(batch.error.take().map(|_| "error".into()));
    }
    found
}

fn check(input: &[u8], syntax: &Syntax, expected: &str) {
    for grouping in [Grouping::Count(1), Grouping::Count(3), Grouping::Line] {
        for read_size in [1, 2, 3, 7, 64, 4096] {
            assert_eq!(
                tokens(input, syntax, grouping, read_size).join(" "),
                expected,
                "{:?} by {read_size}",
                String::from_utf8_lossy(input)
            );
        }
    }
}

#[test]
fn lists() {
    for (input, expected) in [
        ("1\r\n2\r3\n\r\n4", "1:1 2:2 3:3 5:4"),
        ("\u{feff}1\u{a0}2\u{2003}3 # 4\n5 // 6\n7 /* 8\n9 */ 10", "1:1 1:2 1:3 2:5 3:7 4:10"),
        ("0\nstatic const float w[2] =\n{1.5f, 2};", "1:0 3:1.5f 3:2"),
        ("Parameter containing:\ntensor([1,5], size=(2,), grad_fn=<AddBackward0>)", "2:1 2:5"),
        ("[np.float32(1.5), Array(2., dtype=bfloat16, weak_type=True)]", "1:1.5 1:2."),
        (
            "0\n1.#INF -nan(ind) 16'h3c00 0x7f:0x3 sqrt(2)",
            "1:0 2:1.#INF 2:-nan(ind) 2:16'h3c00 2:0x7f:0x3 2:sqrt 2:fault",
        ),
        ("(gdb) x/2xh &h\n0x4040 <ns::h+2>:\t0x3c00\n0x4042:\t0xc100", "2:0x3c00 3:0xc100"),
        (
            "0\n1,5 1,2,3 1.5,2 [1,5] 1,000;7",
            "1:0 2:fault 2:1 2:2 2:3 2:1.5 2:2 2:1 2:5 2:fault 2:7",
        ),
        ("0\n#N/A\n\"\"\nx=1\n{0 <repeats 9 times>}", "1:0 2:fault 3:fault 4:fault 5:0 5:fault"),
        ("0000000 3c00 c100\n", "1:fault"),
        ("tensor(indices=tensor([[0]]), nnz=1)", "1:fault"),
    ] {
        check(input.as_bytes(), &Syntax::values(None, false), expected);
    }
    let utf16: Vec<u8> = "\u{feff}1\r\n2".encode_utf16().flat_map(u16::to_be_bytes).collect();
    check(&utf16, &Syntax::values(None, false), "1:1 2:2");
    check(b"0\n1,5, 2,5;3", &Syntax::values(None, true), "1:0 2:1,5 2:2,5 2:3");
}

#[test]
fn columns() {
    for (name, input, expected) in [
        (
            "w",
            "Title\n\nid, W \r\n\"a\nb\",1\r\n,\r\n# note\r\n#7, \"2\"\r\nc,\r\nd,1,5",
            "4:1 8:2 9:fault 10:fault",
        ),
        ("w", "sep=;\nid;w\n\"a;\"\"b\";1,5\n", "3:1,5"),
        ("w", "w\n1\n\n\"\"\n#N/A\n", "2:1 4:fault 5:#N/A"),
        ("w", "W\nid\tw\n1\t2\n", "3:2"),
        ("w", "```\nid,w\na,\"1\r\n2\"\nb,1\nTotal,1\n```\n", "3:fault 5:1 6:fault"),
        ("2", "Title\n1,2\n3,4", "2:2 3:4"),
        ("w", "a,b\n1,2\n", "error"),
        ("w", "w,W\n1,2\n", "error"),
    ] {
        check(input.as_bytes(), &Syntax::Column(Column::new(name, None, false).unwrap()), expected);
    }
}

#[test]
fn a_line_may_be_any_length() {
    for separator in [" ", ",", ", ", ";", "\u{a0}"] {
        let input =
            format!("{} #{}\n7", ["1", "5"].repeat(400_000).join(separator), "x".repeat(3 << 20));
        let found =
            tokens(input.as_bytes(), &Syntax::values(None, false), Grouping::Count(1), 100_003);
        assert!(
            found.len() == 800_001
                && found.chunks(2).all(|pair| pair == ["1:1", "1:5"] || pair == ["2:7"]),
            "{separator:?}"
        );
    }
}

#[test]
fn a_token_may_not() {
    let limit = |len: usize| {
        tokens(
            "1".repeat(len).as_bytes(),
            &Syntax::values(None, false),
            Grouping::Count(1),
            1 << 16,
        ) == ["error"]
    };
    assert_eq!([MAX_TOKEN, MAX_TOKEN + 1, 3 * MAX_TOKEN].map(limit), [false, true, true]);
}
