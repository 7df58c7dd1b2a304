"""Each option beside its nearest kin. A cost is the ratio of their times; where a job reads and
writes more bytes than its kin, the cost is for the same number of bytes."""

import re
from dataclasses import dataclass

from timing import DATA, OUTPUT, duration, heading, row, seconds

LIMIT = 3
UNARY = """sqrt rsqrt cbrt abs ceil floor trunc round rint nearbyint logb ilogb lrint lround frexp
modf exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
erf erfc tgamma lgamma isnan"""
BINARY = "add sub div hypot copysign fdim fmax fmin fmod remainder nextafter pow atan2 lt"


@dataclass
class Family:
    name: str
    kin: str
    jobs: list[str]
    # The rule for `encode` of the same text allows nothing for longer output.
    by_bytes: bool = True


def each(template: str, words: str, separator: str | None = None) -> list[str]:
    return [template.format(word.strip()) for word in words.split(separator)]


ENCODE = "numbits encode bf16 < w.txt"
CAST = "numbits cast {} -o cast.npy --force"
FAMILIES = [
    Family(
        "encode: formats, modes, scales, blocks, libraries",
        ENCODE,
        each("numbits encode {} < w.txt", "f32 tf32 e4m3fn e8m0 e2m1 int8 int32 intb2 binary8p3se")
        + each("numbits encode bf16 -r {} < w.txt", "rtz up odd sr")
        + each("numbits encode {} < w.txt", "mxfp8 mxfp4 mxint8 nvfp4 nvfp4:scale=0.003")
        + each(
            "numbits encode {} < w.txt",
            """int8 --scale 0.01; e4m3 --scale 1/3584; e4m3 --log2-scale -4; bf16 --via f32;
            f16 --ftz --saturate; e4m3 --like torch; uint8 --scale 0.01 --like onnx;
            mxfp8 --scale-rule even; mxfp8 --scale-rule rceil --like torchao;
            nvfp4 --like torchao; mxfp4 -r sr; e2m1 --packed; bf16 --raw""",
            ";",
        )
        + ["cat w.txt | numbits encode bf16"],
        by_bytes=False,
    ),
    Family(
        "encode: kinds of input",
        ENCODE,
        each("numbits encode bf16 < {}.txt", "integers short long savetxt hexfloat exact")
        + each("numbits encode bf16 < {}.txt", "suffixed crlf json printed")
        + each("numbits encode {} < short.txt", "int8:scale=0.01 f32 mxfp4 nvfp4")
        + each("numbits encode {} < long.txt", "f64 f80 f128")
        + ["numbits encode bf16 --column c1 < table.csv", "numbits encode bf16 --check < w.check"],
    ),
    Family(
        "encode: views and fields",
        ENCODE,
        each("numbits encode bf16 --fields {} < w.txt", "value short flags error ulp_error input")
        + each("numbits encode f32 --fields {} < w.txt", "value short binary prev hexfloat")
        + each("head -200000 w.txt | numbits encode {}", "bf16 --csv; bf16 --json; f32 --json", ";")
        + each("numbits encode {} < w.txt", "mxfp4 --fields error; tf32 --fields short", ";"),
    ),
    Family(
        "decode",
        "numbits decode bf16 < w.bf16",
        each(
            "numbits decode {}",
            """f32 < w.f32; f64 < w.f64; f64 --fields short < w.f64; mxfp4 < w.mxfp4;
            bf16 --raw < w.raw; e2m1 --raw < w.raw; bf16 --packed < w.f32; int32 < w.f32;
            int16 --scale 0.1 < w.bf16; f32 --to bf16 < w.f32; bf16 --radix 10 < bf16.dec""",
            ";",
        ),
    ),
    Family(
        "round-scale, size, table",
        ENCODE,
        each("numbits round-scale {} < amax.txt", "; --for e4m3; --for mxfp4; --like torchao", ";")
        + ["numbits size mxfp4 < counts.txt", "numbits table f32 --range 1..1.25 -p"]
        + ["numbits table f16 --op mul --range 1..2.5 --fields a_bits,b_bits,bits,flags"],
    ),
    Family(
        "arith: one operand",
        "numbits arith f32 --op exp < one.txt",
        each("numbits arith f32 --op {} < one.txt", UNARY + " sum")
        + each("numbits arith f32 -r {} --op tanh < one.txt", "rtz up odd sr")
        + each("numbits arith {} --op exp2 < one.txt", "bf16 f16 e4m3 e5m2 e2m1 int8")
        + each("numbits arith e4m3 --op {} < one.txt", "log2 cbrt tgamma rsqrt"),
    ),
    Family(
        "arith: more operands, and expressions",
        "numbits arith f32 --op mul < two.txt",
        each("numbits arith f32 --op {} < two.txt", BINARY + " dot")
        + each("numbits arith {} --op div < two.txt", "bf16 e4m3 f64 f128")
        + ["numbits arith e4m3 --op pow < two.txt", "numbits arith f32 --op fma < three.txt"]
        + ["numbits arith f32 < expressions.txt"],
    ),
    Family(
        "arith: true values, and functions in wide formats",
        "numbits arith f32 --op exp < one.txt",
        each("numbits arith {} --op exp < one.txt", "f64; f32 --fields ulp_error", ";")
        + ["numbits arith f32 --op mul --fields ulp_error < two.txt"],
    ),
    Family(
        "cast",
        CAST.format("w.npy -f e4m3"),
        each(CAST, "f64.npy -f e4m3; fortran.npy -f e4m3; w.npz -f e4m3", ";")
        + each(CAST.format("w.npy -f {}"), "bf16 f16 e2m1 int8 f64")
        + each(
            CAST.format("w.npy -f {}"),
            """e4m3 -r sr; e4m3 --like torch; e4m3 --via bf16; mxfp4 --store bf16;
            nvfp4 --store f32; int8:scale=auto --store f32""",
            ";",
        ),
    ),
    Family(
        "analyze and diff",
        "numbits analyze w.npy -f e4m3 --json",
        each("numbits analyze w.npy --json -f {}", "f16 int8:scale=auto mxfp4 nvfp4 f32")
        + each(
            "numbits analyze {} --json",
            """w.npy -f mxfp4 --scale-rule even; w.npy -f nvfp4 --like torchao; w.npy -f e4m3 -r sr;
            f64.npy -f e4m3; f64.npy -f nvfp4; tiny.safetensors -f e4m3""",
            ";",
        )
        + ["numbits analyze w.npy -f e4m3", "numbits diff w.npy near.npy"],
    ),
]


def measure(command: str) -> tuple[float, int]:
    """The time, and the bytes read and written."""
    time_taken = seconds(command, 3, DATA / "cast.npy")
    names = [] if "head " in command else re.findall(r"\b\w+\.[a-z]\w*", command)
    return time_taken, sum(p.stat().st_size for p in [OUTPUT, *(DATA / name for name in names)])


def run(verbose: bool, only: str) -> None:
    columns = ["Family", "Jobs", "Kin's time", "Median cost", f"Worst, and all over {LIMIT}"]
    heading("Options beside their kin", columns)
    for family in (family for family in FAMILIES if only in family.name):
        kin_time, kin_bytes = measure(family.kin)
        costs = []
        for job in family.jobs:
            time_taken, size = measure(job)
            cost = time_taken / kin_time / (max(1, size / kin_bytes) if family.by_bytes else 1)
            costs.append((cost, job.replace("numbits ", "")))
            if verbose:
                print(f"{cost:6.2f} {duration(time_taken):>9}  {job}", flush=True)
        costs.sort(reverse=True)
        worst = [costs[0], *(pair for pair in costs[1:] if pair[0] > LIMIT)]
        listed = ", ".join(f"{cost:.1f} `{' '.join(job.split())}`" for cost, job in worst)
        median = f"{costs[len(costs) // 2][0]:.1f}"
        row([family.name, str(len(costs)), duration(kin_time), median, listed])
