"""Write tests/fixtures: tensor files as the real libraries save them, and expected.json.

Run `python tests/vectors/tensors.py`. Needs NumPy, ml_dtypes, safetensors, PyTorch and torchao.
"""

import json
from pathlib import Path

import ml_dtypes
import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import save_file
from torchao.prototype.mx_formats.mx_tensor import get_fp_scale, to_dtype, to_mx

from common import versions
from samples import DTYPES

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
CASTS = {
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "e4m3fn": torch.float8_e4m3fn,
    "e5m2": torch.float8_e5m2,
}
BLOCKS = {"mxfp8": ("e4m3fn", torch.float8_e4m3fn), "mxfp4": ("e2m1", torch.float4_e2m1fn_x2)}
BLOCK_SIZE = 32
# One key only: safetensors writes several in an order that changes from run to run.
METADATA = {"format": "pt"}

Doubles = NDArray[np.float64]
Record = dict[str, object]


def write_json(path: Path, content: Record) -> None:
    path.write_text(json.dumps(content, indent=1, allow_nan=False) + "\n", newline="\n")


def write_numpy(data: NDArray[np.float32]) -> None:
    for major in (1, 2, 3):
        with (FIXTURES / f"f32_v{major}.npy").open("wb") as file:
            np.lib.format.write_array(file, data, version=(major, 0))
    arrays = {
        "f32_big_endian": data.astype(">f4"),
        "f32_fortran": np.asfortranarray(data),
        "f32_3d": data.reshape(3, 5, 8),
        "f32_3d_fortran": np.asfortranarray(data.reshape(3, 5, 8)),
        "f64": data.astype(np.float64),
        **{name: data.astype(DTYPES[name]) for name in (*CASTS, "e2m1")},
        "int4": np.rint(data).clip(-8, 7).astype(ml_dtypes.int4),
        "int64": np.rint(data).astype(np.int64),
        "bool": data > 0,
        "scalar": np.float32(1.5),
        "empty": np.zeros((0, 4), np.float32),
        "object": np.array([1.5, "text", None], object),
        "structured": np.array([(1.5, 2), (-3, 4)], [("x", "<f4"), ("n", "<i4")]),
    }
    for name, array in arrays.items():
        np.save(FIXTURES / f"{name}.npy", array)
    members = {"weight": data, "half": arrays["f16"], "steps": arrays["int64"]}
    np.savez(FIXTURES / "stored.npz", **members)
    np.savez_compressed(FIXTURES / "compressed.npz", **members)


def write_dtypes(data: NDArray[np.float32]) -> None:
    """Save one 2x4 tensor of each type, named after the type."""
    floats = torch.tensor([[0, 0.5, 1, 1.5], [-2, 3, -4, 6]])
    counts = torch.arange(8).reshape(2, 4)
    groups = {
        "float64 float32 float16 bfloat16 complex64": floats,
        "float8_e4m3fn float8_e5m2 float8_e4m3fnuz float8_e5m2fnuz": floats,
        "float8_e8m0fnu": 2.0 ** (counts - 3),
        "int8 int16 int32 int64": counts - 4,
        "uint8 uint16 uint32 uint64": counts,
        "bool": counts % 2,
    }
    tensors = {
        name: values.to(getattr(torch, name), copy=True)
        for names, values in groups.items()
        for name in names.split()
    }
    # PyTorch cannot cast to fp4. With an amax of 6 the MX scale is 1, and torchao packs the codes.
    _, packed = to_mx(floats.reshape(1, 8), torch.float4_e2m1fn_x2, 8)
    tensors["float4_e2m1fn_x2"] = packed.reshape(2, 2).view(torch.float4_e2m1fn_x2)
    save_file(tensors, FIXTURES / "dtypes.safetensors", METADATA)

    tensors = {"weight": torch.from_numpy(data), "scalar": torch.tensor(1.5)}
    save_file({**tensors, "empty": torch.zeros(0, 4)}, FIXTURES / "shapes.safetensors")


def write_specials() -> None:
    tensors = {
        "nonfinite": torch.tensor([1, np.nan, np.inf, -np.inf, 0, -0.0, -2.5, np.nan]),
        "overflowing": torch.tensor([1, 448, 464, 465, -1000, 65504, 65520, -3.4e38]),
        "tiny": torch.tensor([1e-45, 1e-40, -1e-10, 2**-25, 2**-24, 2**-10, 2**-9, 1]),
    }
    save_file(tensors, FIXTURES / "specials.safetensors", METADATA)


def make_model(rng: np.random.Generator) -> dict[str, torch.Tensor]:
    def normal(deviation: float, *shape: int) -> torch.Tensor:
        return torch.from_numpy(rng.normal(0, deviation, shape).astype(np.float32))

    embedding, outliers = normal(0.02, 8, 64), normal(3, 4, 64)
    embedding[0, :32] = 0
    embedding[1, :4] = torch.tensor([1e-9, -1e-6, 3e-5, -0.0])
    outliers.view(-1)[[5, 37, 70, 131, 200]] = torch.tensor([460, 500, -60000, 70000, -1e6])
    return {
        "attention.weight": normal(0.5, 2, 3, 32).to(torch.bfloat16),
        "embedding.weight": embedding,
        "outliers.weight": outliers,
        "position_ids": torch.arange(16).reshape(1, 16),
        "ragged.weight": normal(1, 5, 40),
    }


def write_shards(model: dict[str, torch.Tensor]) -> None:
    folder = FIXTURES / "sharded"
    folder.mkdir(exist_ok=True)
    names, weight_map = list(model), {}
    for number, members in enumerate((names[:2], names[2:]), 1):
        shard = f"model-{number:05}-of-00002.safetensors"
        save_file({name: model[name] for name in members}, folder / shard, METADATA)
        weight_map |= dict.fromkeys(members, shard)
    size = sum(tensor.nbytes for tensor in model.values())
    index = {"metadata": {"total_size": size}, "weight_map": weight_map}
    write_json(folder / "model.safetensors.index.json", index)


def saturate(values: Doubles, name: str) -> NDArray:
    largest = float(ml_dtypes.finfo(DTYPES[name]).max)
    return values.clip(-largest, largest).astype(np.float32).astype(DTYPES[name])


def write_casts(model: dict[str, torch.Tensor]) -> None:
    for name, dtype in CASTS.items():
        tensors = dict(model)
        for key, tensor in model.items():
            if tensor.is_floating_point():
                codes = saturate(tensor.double().numpy(), name).view(np.uint8)
                tensors[key] = torch.from_numpy(codes).view(dtype)
        save_file(tensors, FIXTURES / f"model.{name}.safetensors", METADATA)


def losses(source: Doubles, result: Doubles, scale: Doubles | float, element: str) -> Record:
    """Compare a tensor with its saturated cast, whose elements are `result / scale`."""
    info = ml_dtypes.finfo(DTYPES[element])
    # Rounding half of a value shows whether it overflows, also in a format that only saturates.
    halved = saturate(source / scale / 2, element).astype(np.float64)
    overflows = np.flatnonzero(2 * np.abs(halved) > float(info.max))
    error = result - source
    noise = np.sum(error**2)
    return {
        "overflows": len(overflows),
        "first_overflow": int(overflows[0]) if len(overflows) else None,
        "to_zero": int(np.sum((source != 0) & (result == 0))),
        "subnormals": int(np.sum((result != 0) & (np.abs(result / scale) < float(info.tiny)))),
        "max_error": float(np.abs(error).max()),
        "rmse": float(np.sqrt(noise / source.size)),
        "sqnr_db": float(10 * np.log10(np.sum(source**2) / noise)) if noise else None,
    }


def block_losses(tensor: torch.Tensor, name: str) -> Record:
    """Cast with torchao, which needs whole blocks: zeros fill a short one and change no scale."""
    element, dtype = BLOCKS[name]
    length = tensor.shape[-1]
    padded = torch.nn.functional.pad(tensor.float(), (0, -length % BLOCK_SIZE))
    scales, codes = to_mx(padded, dtype, BLOCK_SIZE)
    result = to_dtype(codes, scales, dtype, BLOCK_SIZE, torch.float32)
    scale = get_fp_scale(scales).repeat_interleave(BLOCK_SIZE, -1)
    arrays = (part[..., :length].double().numpy() for part in (tensor, result, scale))
    return losses(*arrays, element) | {"bytes": codes.nbytes + scales.nbytes}


def analyze(name: str, tensor: torch.Tensor) -> list[Record]:
    source = tensor.double().numpy()
    facts = {
        "dtype": {torch.float32: "f32", torch.bfloat16: "bf16"}[tensor.dtype],
        "shape": source.shape,
        "count": source.size,
        "min": float(source.min()),
        "max": float(source.max()),
        "zeros": int(np.sum(source == 0)),
        "nans": int(np.isnan(source).sum()),
        "infs": int(np.isinf(source).sum()),
    }
    results = {}
    for fmt in CASTS:
        cast = saturate(source, fmt)
        results[fmt] = losses(source, cast.astype(np.float64), 1, fmt) | {"bytes": cast.nbytes}
    results |= {fmt: block_losses(tensor, fmt) for fmt in BLOCKS}
    return [{"tensor": name, "format": fmt, **facts, **fields} for fmt, fields in results.items()]


def main() -> None:
    FIXTURES.mkdir(exist_ok=True)
    rng = np.random.default_rng(0)
    data = rng.normal(0, 2, (3, 40)).astype(np.float32)
    write_numpy(data)
    write_dtypes(data)
    write_specials()

    model = make_model(rng)
    save_file(model, FIXTURES / "model.safetensors", METADATA)
    write_shards(model)
    write_casts(model)
    floats = {name: tensor for name, tensor in model.items() if tensor.is_floating_point()}
    expected = {
        "script": Path(__file__).name,
        "versions": versions(["numpy", "ml_dtypes", "safetensors", "torch", "torchao"]),
        "file": "model.safetensors",
        "results": [record for name, tensor in floats.items() for record in analyze(name, tensor)],
    }
    write_json(FIXTURES / "expected.json", expected)


if __name__ == "__main__":
    main()
