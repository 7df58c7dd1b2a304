"""Writing vector files. Imported by the generators; needs only the standard library.

A vector file holds `#` comments and sections. A line `$ ARGS` starts a section, and each
`INPUT => EXPECTED` after it is a line for the standard input of `numbits ARGS` and the line that
must come back, with a space for each tab.
"""

import math
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

# numbits' name for each float type of ml_dtypes that has up to 8 bits.
ML_DTYPES_NAMES = {
    "e5m2": "float8_e5m2",
    "e4m3fn": "float8_e4m3fn",
    "e4m3ieee": "float8_e4m3",
    "e3m4": "float8_e3m4",
    "e4m3fnuz": "float8_e4m3fnuz",
    "e5m2fnuz": "float8_e5m2fnuz",
    "e4m3b11fnuz": "float8_e4m3b11fnuz",
    "e8m0": "float8_e8m0fnu",
    "ue5m3": "float8_e5m3fnu",
    "e3m2": "float6_e3m2fn",
    "e2m3": "float6_e2m3fn",
    "e2m1": "float4_e2m1fn",
}


def hex_float(value: float) -> str:
    """Spell a value exactly and briefly: `0x1.8p3`, `-0`, `inf`, `-nan`."""
    sign = "-" if math.copysign(1, value) < 0 else ""
    if value == 0 or not math.isfinite(value):
        return f"{sign}{abs(value):g}"
    digits, exponent = float(abs(value)).hex().split("p")
    return f"{sign}{digits.rstrip('0').rstrip('.')}p{int(exponent)}"


def hex_bits(code: int, width: int) -> str:
    """Spell a code as numbits does, padded to a format of `width` bits."""
    return f"0x{int(code):0{(width + 3) // 4}x}"


def versions(packages: Iterable[str]) -> str:
    """Name the installed version of each package."""
    return ", ".join(f"{name} {version(name)}" for name in packages)


class VectorFile:
    """The lines of one vector file, to be saved beside the generators."""

    def __init__(self, name: str, script: str, sources: str) -> None:
        self.path = Path(__file__).with_name(name)
        self.lines = [f"# Written by {Path(script).name}; do not edit.", f"# {sources}"]

    def comment(self, text: str) -> None:
        self.lines.append(f"# {text}")

    def section(self, args: str, inputs: Iterable[str], outputs: Iterable[str]) -> None:
        """Add a section, unless it would be empty."""
        rows = [f"{given} => {expected}" for given, expected in zip(inputs, outputs, strict=True)]
        if rows:
            self.lines += [f"$ {args}", *rows]

    def save(self) -> None:
        self.path.write_text("\n".join(self.lines) + "\n", encoding="ascii", newline="\n")
