"""Write functions.txt: the elementary functions in six formats and six modes, from MPFR.

Run `python tests/vectors/functions.py`. Needs gmpy2.
"""

from random import Random

import gmpy2

import operands
from common import VectorFile, versions
from oracle import BINARY, FORMATS, MODES, UNARY, Format, evaluate

RANDOM_ROWS_PER_MODE = 4


def rows_by_mode(fmt: Format, function: str) -> dict[str, list[operands.Row]]:
    """Deal the operands out to the modes; every mode on every operand would be too large."""
    rng = Random(f"{fmt.name} {function}")
    rows: dict[str, list[operands.Row]] = {mode: [] for mode in MODES}
    for row in operands.special(fmt, function):
        rows[rng.choice(MODES)].append(row)
    for row in operands.notable(fmt, function):
        # Up and down show which side of a value the result lies on, and the others how far.
        rows[rng.choice(["nearest-even", "nearest-away", "odd"])].append(row)
        rows[rng.choice(["toward-zero", "up", "down"])].append(row)
    for mode in MODES:
        rows[mode] += [operands.random_row(fmt, function, rng) for _ in range(RANDOM_ROWS_PER_MODE)]
    return rows


def main() -> None:
    out = VectorFile("functions.txt", __file__, f"{versions(['gmpy2'])}, {gmpy2.mpfr_version()}")
    out.comment("rsqrt(-0) follows C23, not MPFR. A signalling NaN operand raises invalid.")
    for function in (*UNARY, *BINARY):
        for fmt in FORMATS.values():
            for mode, rows in rows_by_mode(fmt, function).items():
                results = (evaluate(fmt, function, row, [mode])[0] for row in rows)
                out.section(
                    f"arith -f {fmt.name} -r {mode} --op {function} --bits --fields bits,flags",
                    (" ".join(map(fmt.spell, row)) for row in rows),
                    (f"{fmt.spell(code)} {flags}" for code, flags in results),
                )
    out.save()


if __name__ == "__main__":
    main()
