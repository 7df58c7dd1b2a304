"""Timing whole processes and Python peers, and printing the results as Markdown tables."""

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target" / "release" / "numbits"
DATA = Path(os.environ.get("NUMBITS_BENCH_DATA", ROOT / "target" / "bench"))
OUTPUT = DATA / "output.txt"


def best(work: Callable[[], object], runs: int = 5, remove: Path = OUTPUT) -> float:
    """The shortest of `runs` times, in seconds. Each run starts without the file `remove`."""
    times = []
    for _ in range(runs):
        remove.unlink(missing_ok=True)
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def shell(command: str) -> str:
    """Runs `command` among the inputs, with this checkout's numbits, and returns its errors."""
    path = f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"
    with OUTPUT.open("wb") as output:
        done = subprocess.run(
            command,
            shell=True,
            cwd=DATA,
            env={**os.environ, "PATH": path},
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    # Status 1 is a check that failed, as it should for `diff` of different files.
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{command}: {done.stderr}")
    return done.stderr


def seconds(command: str, runs: int = 5, remove: Path = OUTPUT) -> float:
    return best(lambda: shell(command), runs, remove)


def peak_mib(command: str) -> float:
    """The most memory that the numbits in `command` held, from GNU time."""
    measured = command.replace("numbits ", "/usr/bin/time -f %M numbits ", 1)
    return int(shell(measured).split()[-1]) / 1024


def heading(title: str, columns: Sequence[str]) -> None:
    print(f"\n## {title}\n")
    row(columns)
    row(["---"] * len(columns))


def row(cells: Sequence[str]) -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |", flush=True)


def duration(time_taken: float) -> str:
    return f"{time_taken * 1e3:.3g} ms" if time_taken < 0.9995 else f"{time_taken:.3g} s"
