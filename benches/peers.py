"""numbits beside the fastest other way to do each job. Peers are timed after their imports."""

import subprocess
from collections.abc import Callable
from functools import partial

import gmpy2
import ml_dtypes
import numpy as np
import polars as pl
import torch
from safetensors.torch import load_file, save_file
from torchao.prototype.mx_formats.mx_tensor import to_dtype, to_mx
from torchao.prototype.mx_formats.nvfp4_tensor import NVFP4Tensor, per_tensor_amax_to_scale

from timing import BINARY, DATA, OUTPUT, best, duration, heading, row, seconds

CAST = DATA / "cast.safetensors"
SIX_FORMATS = "f16,e4m3fn,e5m2,mxfp8,mxfp4,nvfp4"
OPERATIONS = {"mul": "two.txt", "div": "two.txt", "exp": "one.txt", "erf": "one.txt"}


def polars_encode(dtype: type, codes: str) -> None:
    values = pl.read_csv(DATA / "weights.txt", has_header=False, schema={"x": pl.Float32})
    encoded = values["x"].to_numpy().astype(dtype).view(codes)
    pl.DataFrame({"x": encoded}).write_csv(OUTPUT, include_header=False)


def polars_decode(name: str, dtype: type, codes: type) -> None:
    encoded = pl.read_csv(DATA / name, has_header=False, schema={"x": codes})
    values = encoded["x"].to_numpy().view(dtype).astype(np.float32)
    pl.DataFrame({"x": values}).write_csv(OUTPUT, include_header=False)


def gmpy2_rows() -> None:
    for name, source in OPERATIONS.items():
        function, mpfr = getattr(gmpy2, name), gmpy2.mpfr
        with gmpy2.ieee(32), (DATA / source).open() as rows, OUTPUT.open("w") as output:
            output.writelines(f"{function(*map(mpfr, line.split()))!s}\n" for line in rows)


def torch_cast() -> None:
    tensors = load_file(DATA / "distilgpt2.safetensors")
    save_file({name: t.to(torch.float8_e4m3fn) for name, t in tensors.items()}, CAST)


def through_scalar(dtype: torch.dtype, x: torch.Tensor) -> torch.Tensor:
    largest = torch.finfo(dtype).max
    return x.clamp(-largest, largest).to(dtype).float()


def through_mx(dtype: torch.dtype, x: torch.Tensor) -> torch.Tensor:
    scale, data = to_mx(x, dtype, 32)
    return to_dtype(data, scale, dtype, 32, torch.float32)


def through_nvfp4(x: torch.Tensor) -> torch.Tensor:
    scale = per_tensor_amax_to_scale(x.abs().max())
    return NVFP4Tensor.to_nvfp4(x, per_tensor_scale=scale).dequantize(torch.float32)


def torch_analyze() -> list[tuple[float, ...]]:
    casts: list[Callable[[torch.Tensor], torch.Tensor]] = [
        partial(through_scalar, torch.float16),
        partial(through_scalar, torch.float8_e4m3fn),
        partial(through_scalar, torch.float8_e5m2),
        partial(through_mx, torch.float8_e4m3fn),
        partial(through_mx, torch.float4_e2m1fn_x2),
        through_nvfp4,
    ]
    figures = []
    for tensor in load_file(DATA / "smollm2.safetensors").values():
        x = tensor.float().reshape(-1, tensor.shape[-1])
        nonzero, energy = x != 0, x.square().sum()
        figures.append((float(x.min()), float(x.max()), float(nonzero.sum())))
        for cast in casts:
            y = cast(x)
            error = y - x
            vanished, noise = ((y == 0) & nonzero).sum(), error.square().sum()
            figures.append((float(vanished), float(error.abs().max()), float(energy / noise)))
    return figures


def process(*command: str) -> float:
    return best(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), 100)


def compare(job: str, peer: str, theirs: float, ours: float, target: float) -> None:
    verdict = "" if theirs / ours >= target else ", missed"
    ratio = f"{theirs / ours:.1f}x"
    row([job, peer, duration(theirs), duration(ours), ratio, f"{target:g}x{verdict}"])


def run() -> None:
    heading("Beside the peers", ["Job", "Peer", "Its time", "numbits", "Ratio", "Target"])
    card = process(str(BINARY), "encode", "-f", "bf16", "0.1")
    compare("The card for 0.1 in bf16", "crackNum", process("crackNum", "-fbp", "0.1"), card, 10)

    polars = "polars, ml_dtypes"
    for name, dtype, codes, column in [
        ("e4m3", ml_dtypes.float8_e4m3fn, "u1", pl.UInt8),
        ("bf16", ml_dtypes.bfloat16, "u2", pl.UInt16),
    ]:
        theirs = best(partial(polars_encode, dtype, codes))
        ours = seconds(f"numbits encode -f {name} < weights.txt")
        compare(f"encode 10 M lines, {name}", polars, theirs, ours, 2.5)
        theirs = best(partial(polars_decode, f"{name}.dec", dtype, column))
        ours = seconds(f"numbits decode -f {name} < {name}.txt")
        compare(f"decode 10 M lines, {name}", polars, theirs, ours, 2.5)

    ours = sum(seconds(f"numbits arith -f f32 --op {op} < {f}") for op, f in OPERATIONS.items())
    compare("mul, div, exp, erf on 1 M f32 rows", "gmpy2", best(gmpy2_rows, 2), ours, 40)

    command = f"numbits cast distilgpt2.safetensors -f e4m3fn -o {CAST.name}"
    theirs, ours = best(torch_cast, remove=CAST), seconds(command, remove=CAST)
    compare("cast distilgpt2 to e4m3fn", "safetensors, torch", theirs, ours, 2)

    ours = seconds(f"numbits analyze smollm2.safetensors -f {SIX_FORMATS} --json")
    compare("analyze SmolLM2-135M, six formats", "torch, torchao", best(torch_analyze, 2), ours, 15)
