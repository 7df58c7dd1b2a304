"""Write formats.txt: the P3109 formats from gfloat, and every code of ml_dtypes' small floats.

Run `python tests/vectors/formats.py`. Needs gfloat, ml_dtypes and NumPy.
"""

import math
import struct
from itertools import pairwise

import gfloat
import ml_dtypes
import numpy as np
from gfloat import Domain, FormatInfo, RoundMode, Signedness
from gfloat.formats import format_info_p3109

from common import ML_DTYPES_NAMES, VectorFile, hex_bits, hex_float, versions

MODES = {
    "nearest-even": RoundMode.TiesToEven,
    "nearest-away": RoundMode.TiesToAway,
    "toward-zero": RoundMode.TowardZero,
    "up": RoundMode.TowardPositive,
    "down": RoundMode.TowardNegative,
}
# Width, precision and suffix. These are decoded, and encoded at every midpoint.
ROUNDED = [
    *[
        (width, precision, sign + domain)
        for width in (3, 4)
        for sign, most in (("s", width - 1), ("u", width))
        for precision in range(1, most + 1)
        for domain in "ef"
    ],
    *[(5, 1, "ue"), (5, 2, "se"), (5, 3, "sf"), (5, 5, "uf")],
    *[(6, 1, "sf"), (6, 3, "se"), (6, 4, "uf"), (6, 6, "ue")],
    *[(8, 1, "se"), (8, 3, "se"), (8, 4, "se")],
]
DECODED_ONLY = [
    *[(7, 1, "uf"), (7, 3, "sf"), (7, 4, "ue"), (7, 6, "se"), (7, 7, "ue")],
    *[(8, 1, "ue"), (8, 2, "sf"), (8, 3, "ue"), (8, 4, "sf"), (8, 4, "uf"), (8, 5, "se")],
    *[(8, 7, "sf"), (8, 8, "ue"), (8, 8, "uf")],
]


def add_decoding(out: VectorFile, name: str, values: list[float], signed_nans: bool) -> None:
    """Add every code. A NaN whose sign the format does not define is checked only by its class."""
    width = (len(values) - 1).bit_length()
    unsigned_nans = [
        code for code, value in enumerate(values) if math.isnan(value) and not signed_nans
    ]
    codes = [code for code in range(len(values)) if code not in unsigned_nans]
    out.section(
        f"decode -f {name} --to f64 --fields bits",
        (hex_bits(code, width) for code in codes),
        ("0x" + struct.pack(">d", values[code]).hex() for code in codes),
    )
    out.section(
        f"decode -f {name} --fields class",
        (hex_bits(code, width) for code in unsigned_nans),
        ("nan" for _ in unsigned_nans),
    )


def rounding_inputs(info: FormatInfo, values: list[float]) -> list[float]:
    """Every midpoint and its two sides, on into overflow, and the ends of the range."""
    ladder = sorted(value for value in values if 0 <= value < math.inf)
    top_binade = max(math.frexp(info.max)[1] - 1, 1 - info.bias)
    ladder.append(info.max + 2.0 ** (top_binade - info.precision + 1))
    inputs = [0.0, ladder[1] / 1024, ladder[1], info.max, ladder[-1], info.max * 1024, math.inf]
    for low, high in pairwise(ladder):
        middle, step = (low + high) / 2, (high - low) / 4096
        inputs += [middle - step, middle, middle + step]
    # gfloat has no rule for negative values in an unsigned format.
    return [*inputs, *(-value for value in inputs if info.is_signed), math.nan]


def encode(info: FormatInfo, value: float, mode: RoundMode) -> str:
    rounded = gfloat.round_float(info, value, mode)
    code = gfloat.encode_float(info, rounded)
    np.testing.assert_equal(gfloat.decode_float(info, code).fval, rounded)
    return hex_bits(code, info.k)


def add_p3109(out: VectorFile, width: int, precision: int, suffix: str) -> None:
    name = f"binary{width}p{precision}{suffix}"
    info = format_info_p3109(
        width,
        precision,
        Signedness.Signed if suffix[0] == "s" else Signedness.Unsigned,
        Domain.Extended if suffix[1] == "e" else Domain.Finite,
    )
    values = [gfloat.decode_float(info, code).fval for code in range(1 << width)]
    add_decoding(out, name, values, signed_nans=False)
    if (width, precision, suffix) in ROUNDED:
        inputs = rounding_inputs(info, values)
        out.section(
            f"encode -f {name} -r {','.join(MODES)} --fields bits",
            map(hex_float, inputs),
            (" ".join(encode(info, value, mode) for mode in MODES.values()) for value in inputs),
        )


def main() -> None:
    out = VectorFile("formats.txt", __file__, versions(["gfloat", "ml_dtypes", "numpy"]))
    out.comment("P3109, from gfloat. It has no rule for negative values in an unsigned format.")
    for width, precision, suffix in ROUNDED + DECODED_ONLY:
        add_p3109(out, width, precision, suffix)
    out.comment("From ml_dtypes.")
    for name, attribute in ML_DTYPES_NAMES.items():
        dtype = getattr(ml_dtypes, attribute)
        codes = np.arange(1 << ml_dtypes.finfo(dtype).bits, dtype=np.uint8)
        values = codes.view(dtype).astype(np.float64).tolist()
        add_decoding(out, name, values, signed_nans=not attribute.endswith(("fnuz", "fnu")))
    for name in ("int1", "int2", "int4", "uint1", "uint2", "uint4"):
        dtype = getattr(ml_dtypes, name)
        codes = np.arange(1 << ml_dtypes.iinfo(dtype).bits, dtype=np.uint8)
        add_decoding(out, name, codes.view(dtype).astype(np.float64).tolist(), signed_nans=False)
    out.save()


if __name__ == "__main__":
    main()
