//! Streams: what is read, what is refused, and when results appear.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::checks::{condensed, refuses};
use crate::support::{numbits, output};

#[test]
fn every_way_to_print_a_list_gives_the_same() {
    for input in [
        "1\r\n-2.5\r\n0.1",
        "\u{feff}1\r\u{2212}2.5\r.1\r",
        "[1,-2.5,1e-1]",
        "\"1\"; '-2.5'; 1/10",
        "static const float w[] = { 1.f, -2.5F, /* last */ 0.1f };",
        "tensor([[ 1.0000, -2.5000],\n        [ 0.1000]], device='cuda:0', grad_fn=<MmBackward0>)",
        "[np.float64(1.0), np.float32(-2.5), Array(0.1, dtype=float32)]",
        "$1 = {1, -2.5, 0.100000001}",
    ] {
        assert_eq!(condensed("encode f16", input), "0x3c00|0xc100|0x2e66", "{input}");
    }
    assert_eq!(
        condensed(
            "encode f16 --column ' Weight' --decimal-comma",
            "Layer 3\n\nname;weight\na;1\n;\nb;-2,5\nc;\"0,1\"\n"
        ),
        "0x3c00|0xc100|0x2e66"
    );
}

#[test]
fn a_bad_value_names_its_line_and_loses_nothing() {
    for (bad, part) in [
        ("oops", "line 2: 'oops'"),
        ("1,5", "--decimal-comma"),
        ("[0, ..., 9]", "left out"),
        ("2024-01-05", "not a number"),
        ("#DIV/0!", "spreadsheet"),
        ("(2.5)", "accountants"),
        ("\x1b[2J", "'\\u{1b}'"),
    ] {
        assert!(
            refuses("encode f16", format!("1\n{bad}\n2\n"), part).starts_with("0x3c00\n"),
            "{bad}"
        );
    }
    assert_eq!(
        refuses(
            "encode f16",
            "1\n".repeat(700_000) + "x\n" + &"2\n".repeat(700_000),
            "line 700001"
        ),
        "0x3c00\n".repeat(700_000)
    );
    assert_eq!(refuses("encode e2m1 --keep-going", "1\nx\nnan\n6\n", "line 3"), "0x2\n\n\n0x7\n");
    assert!(refuses("encode f16 --table", "1\nx\n", "line 2").contains("0x3c00"));
    refuses("encode f16", "weight\n1\n", "--column 'weight'");
    refuses("encode f16 --column wieght", "id,weight\n1,2\n", "did you mean weight");
    refuses("encode f16 --column w", "id,w\n1,\n", "empty cell");
    refuses("encode f16 --column w", "id,w\n1,n/a\n", "missing value");
    refuses("encode f16 --decimal-comma", "1.234\n", "in doubt");
    refuses("encode f16", *b"\x00\x3c\xff", "decode --raw");
    refuses("decode f16", "00000000: 003c 00c1  .<..\n", "xxd -r");
}

#[test]
fn large_input_keeps_its_order_and_its_lines() {
    let input: String = (0..300_000)
        .map(|n| format!("{n}{}", if n % 7 == 0 { " # seven\r\n" } else { "\n" }))
        .collect();
    let expected: String = (0..300_000).map(|n| format!("{}\t{n:08x}\n", n + 1)).collect();
    numbits("encode int32 --fields line,hex")
        .env("NUMBITS_THREADS", "4")
        .write_stdin(input.clone())
        .assert()
        .stdout(expected);
    assert_eq!(output("decode f32", &output("encode f32", &input)).lines().last(), Some("299999"));
}

#[test]
fn a_token_of_a_mebibyte_is_read_exactly() {
    assert_eq!(
        condensed("encode f16", &format!("1.00048828125{}1", "0".repeat(1_000_000))),
        "0x3c01"
    );
    refuses("encode f16", "1".repeat(2 << 20), "1 MiB");
}

#[test]
fn answers_each_line_before_the_next_arrives() {
    for (arguments, question, answer) in [
        ("encode f16", "1\n", "0x3c00\n"),
        ("decode f16", "0x3c00\r\n", "1\n"),
        ("arith f16", "1+1\n", "2\n"),
        ("arith f16 --op mul", "2 3\n", "6\n"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_numbits"));
        let mut child = command
            .args(arguments.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut input, mut lines) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        for _ in 0..10 {
            let mut line = String::new();
            input.write_all(question.as_bytes()).unwrap();
            lines.read_line(&mut line).unwrap();
            assert_eq!(line, answer);
        }
        // A bad value ends the run though the input stays open.
        input.write_all(b"oops\n").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}
