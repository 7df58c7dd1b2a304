"""Write like_*.txt: what ml_dtypes, PyTorch, torchao and ONNX do, from running each on a CPU.

Run `python tests/vectors/libraries.py` on x86-64. Needs those four, onnxruntime and NumPy.
"""

import ctypes
from collections.abc import Callable, Iterable

import ml_dtypes
import numpy as np
import onnx
import onnxruntime
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper
from onnx.reference import ReferenceEvaluator
from torchao.float8.float8_utils import (
    _round_scale_down_to_power_of_2,
    amax_to_scale,
    to_fp8_saturated,
)
from torchao.prototype.mx_formats.config import ScaleCalculationMode
from torchao.prototype.mx_formats.constants import DTYPE_FP6_E2M3, DTYPE_FP6_E3M2
from torchao.prototype.mx_formats.kernels import unpack_uint4
from torchao.prototype.mx_formats.mx_tensor import to_mx
from torchao.prototype.mx_formats.nvfp4_tensor import nvfp4_quantize

import samples
from common import VectorFile, hex_bits, hex_float, versions
from samples import Floats

TORCH_FP8 = {
    "e4m3fn": torch.float8_e4m3fn,
    "e5m2": torch.float8_e5m2,
    "e4m3fnuz": torch.float8_e4m3fnuz,
    "e5m2fnuz": torch.float8_e5m2fnuz,
}
TORCH = {"f16": torch.float16, "bf16": torch.bfloat16, **TORCH_FP8, "e8m0": torch.float8_e8m0fnu}
TORCHAO_MX = {
    "mxfp8_e4m3": ("e4m3fn", torch.float8_e4m3fn),
    "mxfp8_e5m2": ("e5m2", torch.float8_e5m2),
    "mxfp6_e2m3": ("e2m3", DTYPE_FP6_E2M3),
    "mxfp6_e3m2": ("e3m2", DTYPE_FP6_E3M2),
    "mxfp4": ("e2m1", torch.float4_e2m1fn_x2),
}
ONNX_FLOATS = {
    "f16": TensorProto.FLOAT16,
    "bf16": TensorProto.BFLOAT16,
    "e4m3fn": TensorProto.FLOAT8E4M3FN,
    "e5m2": TensorProto.FLOAT8E5M2,
    "e4m3fnuz": TensorProto.FLOAT8E4M3FNUZ,
    "e5m2fnuz": TensorProto.FLOAT8E5M2FNUZ,
    "e2m1": TensorProto.FLOAT4E2M1,
    "e8m0": TensorProto.FLOAT8E8M0,
}
ONNX_INTEGERS = ("int4", "uint4", "int8", "uint8", "int16", "uint16")
ONNX_OPSET = 24


def spell(values: Floats) -> Iterable[str]:
    return map(hex_float, values.ravel().tolist())


def spell_codes(array: NDArray, width: int) -> list[str]:
    return [hex_bits(code, width) for code in array.view(f"u{array.itemsize}").ravel()]


def width_of(name: str) -> int:
    return ml_dtypes.finfo(samples.DTYPES[name]).bits


def add_cast(out: VectorFile, library: str, name: str, values: Floats, results: NDArray) -> None:
    args = f"encode -f {name} --like {library} --fields bits"
    out.section(args, spell(values), spell_codes(results, width_of(name)))


def write_ml_dtypes() -> None:
    out = VectorFile("like_ml_dtypes.txt", __file__, versions(["ml_dtypes", "numpy"]))
    for name, dtype in samples.DTYPES.items():
        values = samples.casts(name)
        with np.errstate(over="ignore", invalid="ignore"):
            add_cast(out, "ml_dtypes", name, values, values.astype(dtype))
    out.save()


def run_torch(function: Callable[..., torch.Tensor], values: Floats, *args: object) -> NDArray:
    """Give the results' codes. Padding keeps the values off the scalar loop for a tensor's tail."""
    padded = np.pad(values, (0, -len(values) % 64), constant_values=1)
    result = function(torch.from_numpy(padded), *args)
    return result.view(torch.uint8).numpy().view(f"u{result.itemsize}")[: len(values)]


def write_torch() -> None:
    out = VectorFile("like_torch.txt", __file__, versions(["torch"]))
    for name, dtype in TORCH.items():
        values = samples.casts(name)
        add_cast(out, "torch", name, values, run_torch(torch.Tensor.to, values, dtype))
    out.save()


def exact_log2(powers: Floats) -> NDArray[np.int32]:
    fractions, exponents = np.frexp(powers)
    assert (fractions == 0.5).all(), "not all are powers of two"
    return exponents - 1


def add_scales(out: VectorFile) -> None:
    scales = samples.join(samples.under_powers_of_two(), [0, np.inf, np.nan, -1, -np.inf])
    rounded = run_torch(_round_scale_down_to_power_of_2, scales).view(np.float32)
    has_log = np.isfinite(rounded) & (rounded > 0)
    out.section(
        "round-scale --like torchao --fields log2",
        spell(scales[has_log]),
        map(str, exact_log2(rounded[has_log])),
    )
    out.section(
        "round-scale --like torchao --fields value",
        spell(scales[~has_log]),
        (f"{value:g}" for value in rounded[~has_log].tolist()),
    )
    out.comment("The scale is the reciprocal of what amax_to_scale returns.")
    for name, dtype in TORCH_FP8.items():
        amaxes = samples.amaxes(name)
        multipliers = run_torch(amax_to_scale, amaxes, dtype, True).view(np.float32)
        out.section(
            f"round-scale --like torchao --for {name} --fields log2",
            spell(amaxes),
            map(str, -exact_log2(multipliers)),
        )


def spell_blocks(scales: torch.Tensor, elements: torch.Tensor, width: int) -> list[str]:
    codes = elements.view(torch.uint8)
    rows = (unpack_uint4(codes) if width == 4 else codes).tolist()
    return [
        f"{hex_bits(scale, 8)}:{hex_bits(code, width)}"
        for scale, row in zip(scales.view(torch.uint8).flatten().tolist(), rows, strict=True)
        for code in row
    ]


def add_blocks(out: VectorFile) -> None:
    out.comment("No infinity, NaN or scale byte 0 in MX blocks: releases differ on those.")
    for name, (element, dtype) in TORCHAO_MX.items():
        for rule in ("floor", "ceil", "even", "rceil"):
            blocks = samples.mx_blocks(element, rule)
            mode = ScaleCalculationMode[rule.upper()]
            scales, elements = to_mx(torch.from_numpy(blocks), dtype, 32, mode)
            out.section(
                f"encode -f {name} --scale-rule {rule} --like torchao",
                spell(blocks),
                spell_blocks(scales, elements, width_of(element)),
            )
    for scale in (None, 0.25, 0.003, 1.7):
        blocks = samples.nvfp4_blocks(scale or 1)
        tensor_scale = None if scale is None else torch.tensor(scale, dtype=torch.float32)
        scales, elements = nvfp4_quantize(torch.from_numpy(blocks), 16, tensor_scale)
        args = "encode -f nvfp4 --like torchao" + ("" if scale is None else f" --scale {scale}")
        out.section(args, spell(blocks), spell_blocks(scales, elements, 4))


def write_torchao() -> None:
    out = VectorFile("like_torchao.txt", __file__, versions(["torchao", "torch"]))
    for name, dtype in TORCH_FP8.items():
        values = samples.casts(name)
        add_cast(out, "torchao", name, values, run_torch(to_fp8_saturated, values, dtype))
    add_scales(out)
    add_blocks(out)
    out.save()


def one_node_model(node: onnx.NodeProto, result: int, **inputs: NDArray) -> onnx.ModelProto:
    """Build a graph whose only input is `x`, or which has none if `x` is among the constants."""
    graph = helper.make_graph(
        [node],
        node.op_type,
        [] if "x" in inputs else [helper.make_tensor_value_info("x", TensorProto.FLOAT, [None])],
        [helper.make_tensor_value_info("y", result, [None])],
        [onnx.numpy_helper.from_array(value, name) for name, value in inputs.items()],
    )
    opsets = [helper.make_opsetid("", ONNX_OPSET)]
    return helper.make_model(
        graph, opset_imports=opsets, ir_version=helper.find_min_ir_version_for(opsets)
    )


def run_onnxruntime(model: onnx.ModelProto, values: Floats, width: int) -> NDArray:
    """Give the results' codes, read from memory since NumPy lacks most of the types."""
    session = onnxruntime.InferenceSession(model.SerializeToString())
    feed = {"x": onnxruntime.OrtValue.ortvalue_from_numpy(values)}
    (result,) = session.run_with_ort_values(["y"], feed)
    data = ctypes.string_at(result.data_ptr(), result.tensor_size_in_bytes())
    codes = np.frombuffer(data, f"u{(width + 7) // 8}")
    return np.stack([codes & 15, codes >> 4], 1).ravel()[: len(values)] if width == 4 else codes


def add_quantization(out: VectorFile, name: str, scale: float, zero_point: int) -> None:
    tensor_type = getattr(TensorProto, name.upper())
    dtype = helper.tensor_dtype_to_np_dtype(tensor_type)
    info = ml_dtypes.iinfo(dtype)
    spec = f"{name}:scale={scale}:zero-point={zero_point}"
    constants = {"scale": np.array(scale, np.float32), "zero": np.array(zero_point, dtype)}

    node = helper.make_node("QuantizeLinear", ["x", *constants], ["y"])
    values = samples.quantized(spec, scale, info.min - zero_point, info.max - zero_point)
    codes = run_onnxruntime(one_node_model(node, tensor_type, **constants), values, info.bits)
    args = f"encode -f {spec} --like onnx --fields bits"
    out.section(args, spell(values), spell_codes(codes, info.bits))

    node = helper.make_node("DequantizeLinear", ["x", *constants], ["y"])
    codes = np.unique(codes)
    model = one_node_model(node, TensorProto.FLOAT, x=codes.view(dtype), **constants)
    (results,) = onnxruntime.InferenceSession(model.SerializeToString()).run(None, {})
    args = f"decode -f {spec} --like onnx --to f32 --fields bits"
    out.section(args, spell_codes(codes, info.bits), spell_codes(results, 32))


def write_onnx() -> None:
    sources = f"{versions(['onnx', 'onnxruntime'])}, opset {ONNX_OPSET}"
    out = VectorFile("like_onnx.txt", __file__, sources)
    out.comment("From onnxruntime, since the reference evaluator wraps huge values before clamping")
    out.comment("and casts infinity to e8m0's NaN, against the specification. Two come from the")
    out.comment("evaluator: e2m1, which onnxruntime lacks, and e5m2, whose NaN it writes as 7f.")
    out.comment("No negative value goes to e8m0: that is unspecified, and the two differ.")
    for name, tensor_type in ONNX_FLOATS.items():
        values = samples.casts(name)
        if name == "e8m0":
            values = values[~np.signbit(values)]
        model = one_node_model(helper.make_node("Cast", ["x"], ["y"], to=tensor_type), tensor_type)
        if name in ("e2m1", "e5m2"):
            with np.errstate(over="ignore", invalid="ignore"):
                (results,) = ReferenceEvaluator(model).run(None, {"x": values})
        else:
            results = run_onnxruntime(model, values, width_of(name))
        add_cast(out, "onnx", name, values, results)
    for name in ONNX_INTEGERS:
        middle = 1 << (int(name.partition("int")[2]) - 1) if name.startswith("u") else 0
        for scale, zero_point in ((1, 0), (0.1, middle + 3), (0.0078125, middle - 5), (3.7, 7)):
            add_quantization(out, name, scale, zero_point)
    out.save()


if __name__ == "__main__":
    torch.set_num_threads(1)
    write_ml_dtypes()
    write_torch()
    write_torchao()
    write_onnx()
