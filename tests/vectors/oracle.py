"""Correctly rounded results and flags from MPFR. Imported by other scripts; needs gmpy2.

MPFR has neither nearest-away nor round-to-odd for functions. So it is asked once, for a wider
result rounded toward zero, and one more bit records whether that was inexact. No value or midpoint
of the narrower format lies between that number and the true one, so both round alike in any mode.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import gmpy2
from gmpy2 import mpfr

from common import hex_bits

MODES = ("nearest-even", "nearest-away", "toward-zero", "up", "down", "odd")
UNARY = (
    *("exp", "exp2", "expm1", "log", "log2", "log10", "log1p"),
    *("sin", "cos", "tan", "asin", "acos", "atan"),
    *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
    *("erf", "erfc", "tgamma", "lgamma", "rsqrt", "sqrt", "cbrt"),
)
BINARY = ("pow", "atan2", "hypot", "fmod", "remainder")
MPFR_NAMES = {"tgamma": "gamma", "rsqrt": "rec_sqrt"}
GUARD_BITS = 32
# Far outside every format, so MPFR's own overflow and underflow round as the true result would.
EXPONENT_LIMIT = 1 << 16


def round_shift(significand: int, shift: int, mode: str, negative: bool) -> int:
    """Round the magnitude `significand / 2**shift` to an integer; `shift` is positive."""
    kept = significand >> shift
    rest = significand - (kept << shift)
    if rest == 0 or mode == "toward-zero":
        return kept
    if mode == "odd":
        return kept | 1
    if mode in ("up", "down"):
        return kept + (negative == (mode == "down"))
    half = 1 << (shift - 1)
    return kept + (rest > half or (rest == half and (mode == "nearest-away" or kept & 1)))


@dataclass(frozen=True)
class Format:
    """An IEEE 754 binary format. Codes leave out f80's integer bit until `spell` adds it."""

    name: str
    exponent_bits: int
    mantissa_bits: int

    @cached_property
    def bias(self) -> int:
        return (1 << (self.exponent_bits - 1)) - 1

    @cached_property
    def sign(self) -> int:
        return 1 << (self.exponent_bits + self.mantissa_bits)

    @cached_property
    def min_normal(self) -> int:
        return 1 << self.mantissa_bits

    @cached_property
    def one(self) -> int:
        return self.bias << self.mantissa_bits

    @cached_property
    def infinity(self) -> int:
        return self.sign - self.min_normal

    @cached_property
    def nan(self) -> int:
        return self.infinity | self.min_normal >> 1

    @cached_property
    def context(self) -> gmpy2.context:
        return gmpy2.context(
            precision=self.mantissa_bits + GUARD_BITS,
            round=gmpy2.RoundToZero,
            emin=-EXPONENT_LIMIT,
            emax=EXPONENT_LIMIT,
        )

    def is_signalling(self, code: int) -> bool:
        return self.infinity < code % self.sign < self.nan

    def spell(self, code: int) -> str:
        if self.name != "f80":
            return hex_bits(code, self.sign.bit_length())
        high, mantissa = divmod(code, self.min_normal)
        integer_bit = code % self.sign >= self.min_normal
        return hex_bits(high << 64 | integer_bit << 63 | mantissa, 80)

    def decode(self, code: int) -> mpfr:
        negative, magnitude = divmod(code, self.sign)
        if magnitude >= self.infinity:
            value = mpfr("inf" if magnitude == self.infinity else "nan")
        else:
            binade = max(magnitude >> self.mantissa_bits, 1)
            significand = mpfr(magnitude - (binade - 1) * self.min_normal, self.context.precision)
            exponent = binade - self.bias - self.mantissa_bits
            value = self.context.mul(significand, self.context.exp2(exponent))
        return self.context.minus(value) if negative else value

    def encode(
        self, value: mpfr, inexact: bool = False, modes: Sequence[str] = MODES
    ) -> list[tuple[int, str]]:
        """Give the code and flags in each mode; `inexact` says that `value` was cut short."""
        negative = gmpy2.is_signed(value)
        sign = self.sign if negative else 0
        if gmpy2.is_infinite(value):
            return [(sign | self.infinity, "exact")] * len(modes)
        if gmpy2.is_zero(value):
            if not inexact:
                return [(sign, "exact")] * len(modes)
            significand, exponent = 1, -EXPONENT_LIMIT
        else:
            significand, exponent = map(int, value.as_mantissa_exp())
        padding = self.context.precision + 1 - significand.bit_length()
        significand = abs(significand) << padding | inexact
        binade = exponent - padding + self.context.precision + self.bias
        return [self._round(significand, binade, mode, sign) for mode in modes]

    def _round(self, significand: int, binade: int, mode: str, sign: int) -> tuple[int, str]:
        """Round a significand with `GUARD_BITS` bits too many; `binade` is its biased exponent."""
        shift, negative = GUARD_BITS, sign != 0
        code = (binade - 1) * self.min_normal + round_shift(significand, shift, mode, negative)
        if code >= self.infinity:
            outward = mode.startswith("nearest") or mode == ("down" if negative else "up")
            return sign | (self.infinity if outward else self.infinity - 1), "overflow+inexact"
        flags = "underflow+inexact" if code < self.min_normal else "inexact"
        if binade < 1:
            shift = min(shift + 1 - binade, significand.bit_length() + 1)
            code = round_shift(significand, shift, mode, negative)
        return sign | code, flags if significand % (1 << shift) else "exact"


FORMATS = {
    fmt.name: fmt
    for fmt in (
        Format("f16", 5, 10),
        Format("bf16", 8, 7),
        Format("f32", 8, 23),
        Format("f64", 11, 52),
        Format("f80", 15, 63),
        Format("f128", 15, 112),
    )
}


def evaluate(
    fmt: Format, function: str, codes: Sequence[int], modes: Sequence[str] = MODES
) -> list[tuple[int, str]]:
    """Give the code and flags of `function(*codes)` in each mode, from one MPFR evaluation."""
    if any(map(fmt.is_signalling, codes)):
        return [(fmt.nan, "invalid")] * len(modes)
    if function == "rsqrt" and codes[0] == fmt.sign:
        # C23 and IEEE 754 keep the sign of -0, where MPFR gives +inf.
        return [(fmt.sign | fmt.infinity, "divide-by-zero")] * len(modes)
    operands = [fmt.decode(code) for code in codes]
    context = fmt.context
    context.clear_flags()
    value = getattr(context, MPFR_NAMES.get(function, function))(*operands)
    if function == "lgamma":
        value, _sign_of_gamma = value
    if gmpy2.is_nan(value):
        # MPFR flags every NaN result; IEEE 754 only a new one.
        return [(fmt.nan, "exact" if any(map(gmpy2.is_nan, operands)) else "invalid")] * len(modes)
    results = fmt.encode(value, context.inexact, modes)
    return [(code, "divide-by-zero") for code, _ in results] if context.divzero else results
