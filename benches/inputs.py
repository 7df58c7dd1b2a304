"""The benchmark's inputs: real models, and text made from them or from a seeded generator."""

from collections.abc import Callable
from pathlib import Path

import ml_dtypes
import numpy as np
import polars as pl
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file

from timing import DATA, OUTPUT, shell

LINES = 10_000_000
# The size of the inputs on which options are compared with each other.
SOME = 2_000_000
ROWS = 1_000_000
MODELS = {
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
    "distilgpt2": "distilbert/distilgpt2",
    "smollm2": "HuggingFaceTB/SmolLM2-135M-Instruct",
}


def weights(count: int) -> np.ndarray:
    tensors = load_file(DATA / "minilm.safetensors").values()
    return np.concatenate([t.ravel() for t in tensors if t.dtype == np.float32])[:count]


def normal(count: int, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).standard_normal(count)


def columns(*arrays: np.ndarray, separator: str = " ") -> Callable[[Path], object]:
    frame = pl.DataFrame({f"c{i}": array for i, array in enumerate(arrays)})
    return lambda path: frame.write_csv(path, include_header=separator == ",", separator=separator)


def from_command(command: str) -> Callable[[Path], object]:
    return lambda path: (shell(command), OUTPUT.rename(path))


def printed_array(path: Path) -> None:
    with np.printoptions(threshold=SOME):
        path.write_text(repr(weights(SOME // 10).reshape(-1, 100)) * 10)


def tiny_tensors(path: Path) -> None:
    data = weights(20_000 * 64).reshape(-1, 64)
    save_file({f"layer.{i}.bias": values for i, values in enumerate(data)}, path)


def ten_models(path: Path) -> None:
    model = load_file(DATA / "distilgpt2.safetensors")
    save_file({f"{copy}.{name}": t for copy in range(10) for name, t in model.items()}, path)


def single(count: int, seed: int) -> np.ndarray:
    return normal(count, seed).astype(np.float32)


RECIPES: dict[str, Callable[[Path], object]] = {
    "weights.txt": lambda path: columns(weights(LINES))(path),
    "e4m3.txt": from_command("numbits encode e4m3fn < weights.txt"),
    "bf16.txt": from_command("numbits encode bf16 < weights.txt"),
    "e4m3.dec": lambda path: columns(weights(LINES).astype(ml_dtypes.float8_e4m3fn).view("u1"))(
        path
    ),
    "bf16.dec": lambda path: columns(weights(LINES).astype(ml_dtypes.bfloat16).view("u2"))(path),
    "w.txt": lambda path: columns(weights(SOME))(path),
    "integers.txt": lambda path: columns((normal(SOME, 1) * 1000).astype(np.int32))(path),
    "short.txt": lambda path: columns(normal(SOME, 2).round(2))(path),
    "long.txt": lambda path: columns(normal(SOME, 3))(path),
    "savetxt.txt": lambda path: np.savetxt(path, normal(SOME, 4)),
    "hexfloat.txt": from_command("numbits encode f32 --fields hexfloat < w.txt"),
    "exact.txt": from_command("numbits encode f32 --fields value < w.txt"),
    "suffixed.txt": from_command("sed 's/$/f,/' w.txt"),
    "crlf.txt": from_command("sed 's/$/\\r/' w.txt"),
    "json.txt": from_command("printf [; paste -sd, w.txt; printf ]"),
    "printed.txt": printed_array,
    "table.csv": lambda path: columns(
        np.arange(SOME), weights(SOME), single(SOME, 5), separator=","
    )(path),
    "amax.txt": lambda path: columns(np.abs(weights(SOME)))(path),
    "counts.txt": lambda path: columns(np.arange(SOME) * 977)(path),
    "w.bf16": from_command("numbits encode bf16 < w.txt"),
    "w.f32": from_command("numbits encode f32 < w.txt"),
    "w.f64": from_command("numbits encode f64 < long.txt"),
    "w.mxfp4": from_command("numbits encode mxfp4 < w.txt"),
    "w.raw": from_command("numbits encode bf16 --raw < w.txt"),
    "w.check": from_command("paste w.txt w.bf16"),
    "one.txt": lambda path: columns(single(ROWS, 6))(path),
    "two.txt": lambda path: columns(single(ROWS, 7), single(ROWS, 8))(path),
    "three.txt": lambda path: columns(single(ROWS, 9), single(ROWS, 10), single(ROWS, 11))(path),
    "expressions.txt": from_command('awk \'{print $1 " * " $2 " + " $3}\' three.txt'),
    "w.npy": lambda path: np.save(path, weights(2 * LINES).reshape(-1, 4000)),
    "f64.npy": lambda path: np.save(path, normal(2 * LINES, 12).reshape(-1, 4000)),
    "fortran.npy": lambda path: np.save(path, np.asfortranarray(np.load(DATA / "w.npy"))),
    "w.npz": lambda path: np.savez(path, w=np.load(DATA / "w.npy")),
    "near.npy": lambda path: np.save(path, np.load(DATA / "w.npy") * np.float32(1.0000002)),
    "tiny.safetensors": tiny_tensors,
    "ten.safetensors": ten_models,
}


def prepare() -> None:
    """Makes every input that is not there yet."""
    DATA.mkdir(parents=True, exist_ok=True)
    for name, model in MODELS.items():
        if not (path := DATA / f"{name}.safetensors").exists():
            path.symlink_to(hf_hub_download(model, "model.safetensors"))
    for name, recipe in RECIPES.items():
        if not (DATA / name).exists():
            recipe(DATA / name)
