"""Compare a numbits binary's functions with MPFR: bits and flags, in six rounding modes.

    python tests/vectors/exhaustive.py target/release/numbits [FUNCTION...]
    python tests/vectors/exhaustive.py target/release/numbits pow sin -f f64 --random 10000

The first form tries every code of f16 and bf16 on each one-argument function. The second draws
seeded operands, for two-argument functions too. Exits 1 on any difference. Needs gmpy2.
"""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from random import Random

import operands
from oracle import BINARY, FORMATS, MODES, UNARY, Format, evaluate


def run(binary: str, fmt: Format, function: str, inputs: list[str]) -> tuple[list[str], str]:
    """Give the binary's output lines, and what went wrong if it failed."""
    args = f"arith -f {fmt.name} -r all --op {function} --bits --fields bits,flags".split()
    done = subprocess.run(
        [binary, *args], input="\n".join(inputs) + "\n", capture_output=True, text=True, check=False
    )
    failure = f"exit status {done.returncode}: {done.stderr.strip()}" if done.returncode else ""
    return done.stdout.splitlines(), failure


def expected_line(fmt: Format, function: str, row: operands.Row) -> str:
    results = evaluate(fmt, function, row)
    texts = {result: f"{fmt.spell(result[0])}\t{result[1]}" for result in set(results)}
    return "\t".join([texts[result] for result in results])


def describe(got: str, expected: str) -> str:
    """Name the modes in which two output lines differ."""
    got_fields, expected_fields = got.split("\t"), expected.split("\t")
    if len(got_fields) != len(expected_fields):
        return f"got {got!r}, expected {expected!r}"
    pairs = (
        (mode, " ".join(got_fields[at : at + 2]), " ".join(expected_fields[at : at + 2]))
        for mode, at in zip(MODES, range(0, len(got_fields), 2), strict=True)
    )
    return "; ".join(f"{mode} got {a}, expected {b}" for mode, a, b in pairs if a != b)


def compare(binary: str, fmt: Format, function: str, rows: list[operands.Row], show: int) -> int:
    """Print the first `show` differences, and count them all. A failed run counts as one more."""
    inputs = [" ".join(map(fmt.spell, row)) for row in rows]
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run, binary, fmt, function, inputs)
        expected = [expected_line(fmt, function, row) for row in rows]
        lines, failure = running.result()
    wrong = [row for row in zip_longest(inputs, lines, expected, fillvalue="") if row[1] != row[2]]
    for given, got, wanted in wrong[:show]:
        print(f"  {fmt.name} {function}({given}): {describe(got, wanted)}")
    if failure:
        print(f"  {fmt.name} {function}: {failure}")
    print(f"{fmt.name} {function}: {len(wrong)} of {len(rows)} inputs differ", flush=True)
    return len(wrong) + bool(failure)


def choose_rows(fmt: Format, function: str, count: int | None, seed: int) -> list[operands.Row]:
    if count is None:
        return [(code,) for code in range(2 * fmt.sign)]
    rng = Random(f"{seed} {fmt.name} {function}")
    drawn = [operands.random_row(fmt, function, rng) for _ in range(count)]
    return operands.special(fmt, function) + operands.notable(fmt, function) + drawn


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary", help="the numbits executable")
    parser.add_argument("functions", nargs="*", metavar="function", help="default: all")
    parser.add_argument(
        "-f", "--format", help="a comma list; default f16,bf16, or f32,f64,f128 with --random"
    )
    parser.add_argument("--random", type=int, metavar="N", help="the edge cases and N random rows")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=10, help="differences to print a function")
    args = parser.parse_intermixed_args()

    every_code = args.random is None
    known_functions = UNARY if every_code else (*UNARY, *BINARY)
    known_formats = ("f16", "bf16") if every_code else tuple(FORMATS)
    functions = args.functions or known_functions
    formats = (args.format or ("f16,bf16" if every_code else "f32,f64,f128")).split(",")
    for names, known in ((functions, known_functions), (formats, known_formats)):
        for name in names:
            if name not in known:
                hint = "; --random allows more" if every_code else ""
                parser.error(f"{name} is not one of {', '.join(known)}{hint}")

    total = 0
    for fmt in (FORMATS[name] for name in formats):
        for function in functions:
            rows = choose_rows(fmt, function, args.random, args.seed)
            total += compare(args.binary, fmt, function, rows, args.show)
    print(f"{total} differences")
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main())
