"""Operands worth giving to each function, as codes. Imported by other scripts; needs gmpy2."""

from itertools import product
from random import Random

import gmpy2
from gmpy2 import mpfr

from oracle import BINARY, Format

Row = tuple[int, ...]

# Exact results, tails, poles and zeros. A leading `~` adds the two neighbours in the format.
NOTABLE = {
    "exp": "-50 0.5 10",
    "exp2": "-3 10 0.5 -0.5",
    "expm1": "-50 -20 -100 -1000 0.5 -0.001",
    "log": "2 10 ~2.71828182845904523536028747135266250",
    "log2": "~8 0.125 3 1024",
    "log10": "~1000 10 100 0.1 1e10 1e22 1e27 1e48",
    "log1p": "-0.5 0.001 -0.001 1024",
    "sin": "1e22 355 6381956970095103p797",
    "cos": "1e22 355 6381956970095103p797",
    "tan": "1e22 355 11 6381956970095103p797",
    "asin": "0.5 -0.5 2",
    "acos": "0.5 -0.5 2",
    "atan": "0.5 1000 -1e30",
    "sinh": "0.5 -3 10",
    "cosh": "0.5 -3 10",
    "tanh": "20 -20 5 10 45 1000",
    "asinh": "0.75 -1000 1e30",
    "acosh": "1.25 2 1e30",
    "atanh": "0.5 -0.5 2",
    "erf": "6 -6 0.5 3 4 9 30",
    "erfc": "26 27 27.25 -6 -9 0.5 3 4 9.5 10 106.5 107 1000",
    "tgamma": "5 2 3 8 9 14 23 26 38 0.5 -0.5 ~-2 -10.5 -12.5 -40.5 -170.5 -180.5 -1760.5 -1800.5",
    "lgamma": (
        "~2 3 0.5 -0.5 ~-2 ~-3 ~-20 1.4616321449683623 -1000.5 1e30"
        " ~-2.45702473822080062303945414765117954 ~-2.74768264672741260139148848269149970"
        " ~-3.14358088834998005869435878182022790 ~-3.95529428485859792853279728324716680"
    ),
    "rsqrt": "~4 0.25 2 9",
    "sqrt": "~4 2 9 0.25 1.5625",
    "cbrt": "~27 -8 0.125 2 1000",
}
NOTABLE_PAIRS = {
    "pow": (
        "4,0.5 2,0.5 9,1.5 16,-0.25 81,0.75 2,10 -2,3 -2,-3 -2,4 -2,0.5 -8,0.333 10,3 10,-1 0,3"
        " -0,3 -0,-3 -0,0.5 -0,-2 -inf,3 -inf,-3 -inf,2 0.5,inf 0.5,-inf -2,inf -2,-inf -1,1e4"
        " -3,1001 -3,-1001 3,7 7,3 11,7 3,34 5,23 3,41 7,23 3,72 5,49"
    ),
    "atan2": "1,2 -3,4 3,-4 -3,-4",
    "hypot": "3,4 -5,12 20,-21 0.375,0.5 1,2",
    "fmod": "5,3 -5,3 5,-3 6,3 -6,3 5.5,0.25 1e4,0.1 1,3",
    "remainder": "5,2 7,2 -5,2 -7,2 5,3 6,3 -6,3 1,2 3,2 1e4,0.1",
}


def nearest(fmt: Format, value: str | int | mpfr) -> int:
    """Give the code nearest to a value, in whose text `p` stands before a power of two."""
    digits, _, exponent = str(value).partition("p")
    number = fmt.context.mul_2exp(mpfr(digits, fmt.context.precision), int(exponent or 0))
    return fmt.encode(number, modes=["nearest-even"])[0][0]


def around(code: int) -> list[int]:
    return [code - 1, code, code + 1]


def special(fmt: Format, function: str) -> list[Row]:
    """Zeros, ones, infinities and NaNs."""
    plain = [sign | code for code in (0, fmt.one, fmt.infinity) for sign in (0, fmt.sign)]
    signalling = fmt.infinity + 1
    if function not in BINARY:
        return [(code,) for code in (*plain, fmt.nan, fmt.sign | fmt.nan, signalling)]
    # No pow(1, sNaN), pow(sNaN, 0) or hypot(inf, sNaN): C leaves their values open.
    two = nearest(fmt, 2)
    return [*product([*plain, fmt.nan], repeat=2), (signalling, two), (two, signalling)]


def thresholds(fmt: Format, function: str) -> list[int]:
    """Codes near which the result overflows, underflows or passes through zero or a pole."""
    context = fmt.context
    largest = fmt.decode(fmt.infinity - 1)
    ends = [largest, fmt.decode(fmt.min_normal), context.div(fmt.decode(1), 2)]
    match function:
        case "exp":
            points = [context.log(end) for end in ends]
        case "exp2":
            points = [context.log2(end) for end in ends]
        case "expm1":
            points = [context.log(largest)]
        case "sinh" | "cosh":
            points = [context.acosh(largest), context.minus(context.acosh(largest))]
        case "sin" | "cos" | "tan":
            points = [context.acos(0), context.acos(-1)]
        case "tgamma" | "lgamma":
            limit = context.log(largest) if function == "tgamma" else largest
            low, high = nearest(fmt, 3), fmt.infinity - 1
            while high - low > 1:
                middle = (low + high) // 2
                fits = context.lngamma(fmt.decode(middle)) <= limit
                low, high = (middle, high) if fits else (low, middle)
            return [low, nearest(fmt, context.div(1, largest))]
        case _:
            points = []
    return [nearest(fmt, point) for point in points]


def notable_pairs(fmt: Format, function: str) -> list[Row]:
    largest, two, three = fmt.infinity - 1, nearest(fmt, 2), nearest(fmt, 3)
    rows = [
        tuple(nearest(fmt, text) for text in pair.split(","))
        for pair in NOTABLE_PAIRS[function].split()
    ]
    rows += product([1, largest], repeat=2)
    rows += [(largest, three), (largest, fmt.one), (1, fmt.one), (1, fmt.sign | fmt.one), (3, 2)]
    if function == "pow":
        lowest = 1 - fmt.bias - fmt.mantissa_bits
        rows += [(two, nearest(fmt, n)) for n in (fmt.bias, fmt.bias + 1, lowest, lowest - 1)]
        near_inverse_eps = fmt.one + fmt.mantissa_bits * fmt.min_normal
        rows += product([fmt.one - 1, fmt.one + 1], [near_inverse_eps, largest, 1])
    return rows


def notable(fmt: Format, function: str) -> list[Row]:
    """Finite operands where an implementation is most likely to slip."""
    if function in BINARY:
        rows = notable_pairs(fmt, function)
    else:
        eps = fmt.one - fmt.mantissa_bits * fmt.min_normal
        ends = [1, fmt.min_normal, eps, fmt.one - 1, fmt.one + 1, fmt.infinity - 1]
        codes = [sign | code for code in ends for sign in (0, fmt.sign)]
        for text in NOTABLE[function].split():
            code = nearest(fmt, text.removeprefix("~"))
            codes += around(code) if text.startswith("~") else [code]
        codes += [code for point in thresholds(fmt, function) for code in around(point)]
        rows = [(code,) for code in codes]
    finite = (row for row in rows if all(gmpy2.is_finite(fmt.decode(code)) for code in row))
    return list(dict.fromkeys(finite))


def random_row(fmt: Format, function: str, rng: Random) -> Row:
    """Draw operands, mostly of moderate size and inside the function's domain."""

    def draw(negative_share: float) -> int:
        kind = rng.random()
        if kind < 0.2:
            code = rng.randrange(fmt.infinity)
        elif kind < 0.3:
            distance = rng.getrandbits(rng.randint(1, fmt.mantissa_bits))
            code = fmt.one + rng.choice([-1, 1]) * distance
        else:
            low, high = {"asin": (-6, 0), "acos": (-6, 0), "atanh": (-6, 0), "acosh": (0, 8)}.get(
                function, (-6, 7)
            )
            code = fmt.one + rng.randrange(low * fmt.min_normal, high * fmt.min_normal)
        if rng.random() < 0.1:
            # Few digits, so that some results are exact or ties.
            code &= -(fmt.min_normal >> 3)
        return code | (fmt.sign if rng.random() < negative_share else 0)

    one_sided = function in ("log", "log2", "log10", "sqrt", "rsqrt", "acosh", "pow")
    first = draw(0.05 if one_sided else 0.4)
    return (first, draw(0.4)) if function in BINARY else (first,)
