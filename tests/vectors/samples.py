"""The f32 inputs that libraries.py gives to each library. Needs ml_dtypes and NumPy."""

from collections.abc import Sequence

import ml_dtypes
import numpy as np
from numpy.typing import ArrayLike, NDArray

from common import ML_DTYPES_NAMES

Floats = NDArray[np.float32]

DTYPES = {
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    **{name: getattr(ml_dtypes, attribute) for name, attribute in ML_DTYPES_NAMES.items()},
}
F32_MAX = float(np.finfo(np.float32).max)


def seeded(label: str) -> np.random.Generator:
    return np.random.default_rng(list(label.encode()))


def join(*parts: ArrayLike) -> Floats:
    """Concatenate as f32, keeping the first of each bit pattern."""
    with np.errstate(over="ignore"):
        values = np.concatenate([np.asarray(part, np.float32).ravel() for part in parts])
    _, first = np.unique(values.view(np.uint32), return_index=True)
    return values[np.sort(first)]


def stepped(values: ArrayLike, steps: Sequence[int] = (-1, 0, 1)) -> Floats:
    """The f32 values that many steps further from zero than each of the given non-zero ones."""
    codes = np.asarray(values, np.float32).reshape(-1, 1).view(np.int32)
    return (codes + np.array(steps, np.int32)).view(np.float32).ravel()


def ladder(name: str) -> NDArray[np.float64]:
    """A format's finite values from the lowest that is not negative, in order."""
    info = ml_dtypes.finfo(DTYPES[name])
    storage = f"u{info.dtype.itemsize}"
    top = int(np.array(info.max, info.dtype).view(storage))
    return np.arange(top + 1, dtype=storage).view(info.dtype).astype(np.float64)


def midpoints(name: str) -> NDArray[np.float64]:
    """The ties between a format's values; the last is the threshold of overflow."""
    values = ladder(name)
    top_gap = 2.0 ** (np.floor(np.log2(values[-1])) - ml_dtypes.finfo(DTYPES[name]).nmant)
    return values + np.append(np.diff(values), top_gap) / 2


def casts(name: str) -> Floats:
    """Specials, extremes, and ties with their two sides, in both signs."""
    rng, values, ties = seeded(name), ladder(name), midpoints(name)
    first_normal = 1 << ml_dtypes.finfo(DTYPES[name]).nmant
    one = int(np.searchsorted(values, 1))
    chosen = [0, 1, 2, first_normal - 1, first_normal, one - 1, one, one + 1, -3, -2, -1]
    chosen += rng.integers(len(ties), size=8).tolist()
    extremes = [2.0**-149, 2.0**-140, 2.0**-127, 2.0**-126 - 2.0**-149, 2.0**-126, 1e-30, 1e30]
    magnitudes = join(
        [0, np.inf, np.nan, 1, F32_MAX, *extremes, values[1], 2 * values[-1]],
        stepped([values[-1]]),
        stepped(ties[chosen]),
        rng.choice(values[1:-1], 8) * rng.uniform(0.7, 1, 8),
    )
    if name != "e8m0":
        return join(magnitudes, -magnitudes)
    powers = 2.0 ** np.arange(-149, -124)
    low_end = join(stepped(powers), stepped(1.5 * powers), np.outer(powers[-5:], [1.25, 1.75]))
    return join(magnitudes, -magnitudes, low_end, stepped([0.5, 1, 2, 4]), [1.25, 1.75, -1.25])


def quantized(label: str, scale: float, low: int, high: int) -> Floats:
    """Inputs around the ties and limits of `scale` times the integers from `low` to `high`."""
    rng = seeded(label)
    below = [low - 1, low, -2, -1, 0, 1, 2, high - 1, high, *rng.integers(low, high, 8)]
    specials = [0, -0.0, np.inf, -np.inf, np.nan, -np.nan, 2.0**-149, 1e10, -1e10, F32_MAX]
    ties = (np.array(below) + 0.5) * float(np.float32(scale))
    return join(specials, stepped(ties), rng.uniform(low, high, 6) * scale)


def under_powers_of_two() -> Floats:
    """Scales around powers of two, closely where an f32 logarithm starts to round up."""
    everywhere = stepped(2.0 ** np.arange(-147, 128), [-1, 0])
    exponents = [-128, -127, -126, -65, -64, -33, -32, -17, -16, -9, -8, -5, -4, -3, -2, -1, 0]
    exponents += [1, 2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 64, 65, 127]
    steps = [1, -2, -3, -5, -6, -11, -12, -22, -23, -44, -45, -88, -89]
    closely = stepped(2.0 ** np.array(exponents), steps)
    drawn = 2 ** seeded("scales").uniform(-140, 127, 40)
    return join(everywhere, closely, stepped([F32_MAX], [0, -43, -44]), stepped([2.0**-148]), drawn)


def amaxes(name: str) -> Floats:
    """Amaxes whose quotient with the format's largest value is close to a power of two."""
    exponents = np.array([-60, -48, -33, -17, -9, -5, -3, -1, 0, 1, 2, 3, 5, 9, 17, 40, 100])
    edges = stepped(ladder(name)[-1] * 2.0**exponents, [-1, 0, 1, 2, 4, 10, 20, 50])
    drawn = 2 ** seeded(f"amax {name}").uniform(-45, 60, 20)
    return join([0, 2.0**-149, 1e-13, F32_MAX], stepped([1e-12]), edges, drawn)


def block(rng: np.random.Generator, element: str, size: int, amax: float, scale: float) -> Floats:
    """A block with this amax; about half of it lies on or beside ties under this scale."""
    ties = midpoints(element) * scale
    near_ties = stepped(rng.choice(ties[ties < amax * 0.999], size))
    drawn = (amax * 0.99 * 2 ** -rng.exponential(3, size)).astype(ml_dtypes.bfloat16)
    values = np.concatenate(
        [[amax, 0], rng.choice(near_ties, size // 2 - 2), drawn[: size // 2].astype(np.float32)]
    )
    return rng.permutation(values * rng.choice([-1, 1], size)).astype(np.float32)


def mx_blocks(element: str, rule: str) -> Floats:
    """Ordinary blocks of 32, with amaxes on and beside the point where the rule steps."""
    rng, largest = seeded(element + rule), ladder(element)[-1]
    power = 2 ** np.floor(np.log2(largest))
    rounds_up = power * (2 - 2.0 ** -(ml_dtypes.finfo(DTYPES[element]).nmant + 1))
    edge = {"floor": power, "ceil": power, "even": rounds_up, "rceil": largest}[rule]
    cases = [(amax, 4) for amax in stepped([edge])]
    cases += [(amax, 0) for amax in stepped([edge], [1])]
    cases += [(largest, -100), (midpoints(element)[-1], 100), (power * rng.uniform(1, 2), -9)]
    if rule == "rceil":
        cases += [(amax, -40) for amax in stepped([edge], [8, 30])]
    return np.stack([block(rng, element, 32, float(amax) * 2.0**k, 2.0**k) for amax, k in cases])


def nvfp4_blocks(tensor_scale: float) -> Floats:
    """Blocks of 16 whose scales are e4m3 values, ties between them, or out of their range."""
    rng = seeded(f"nvfp4 {tensor_scale}")
    values, ties = ladder("e4m3fn")[8:], midpoints("e4m3fn")[8:]
    pairs = [(scale, scale) for scale in (2.0**-6, 1.875, 448, *rng.choice(values, 8))]
    pairs += [(2.0**-8, 2.0**-6), (1000, 448)]
    for index in rng.integers(len(ties), size=3):
        pairs += [(float(side), values[index]) for side in stepped([ties[index]])]
    blocks = [
        block(rng, "e2m1", 16, 6 * wanted * tensor_scale, near * tensor_scale)
        for wanted, near in pairs
    ]
    # Multiplying by the reciprocal of the scale misses this tie; dividing would not.
    missed_tie = np.pad([11.25, 2.34375], (0, 14)) * tensor_scale
    return np.stack([*blocks, missed_tie, np.zeros(16)]).astype(np.float32)
