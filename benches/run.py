"""The benchmark: numbits beside its peers, each option beside its kin, memory, and the kernels.

    pip install -r benches/requirements.txt
    python3 benches/run.py [peers] [cliffs] [memory] [kernels]

It needs crackNum (Debian: haskell-cracknum-utils) and GNU time, downloads three models, and keeps
about 6 GB of inputs in target/bench, or in $NUMBITS_BENCH_DATA.
"""

import argparse
import subprocess

import cliffs
import inputs
from timing import DATA, ROOT, duration, heading, peak_mib, row, seconds

PARTS = ["peers", "cliffs", "memory", "kernels"]
GROWING = [
    "numbits encode e4m3 < weights.txt",
    "for i in 0 1 2 3 4 5 6 7 8 9; do cat weights.txt; done | numbits encode e4m3",
    "numbits decode bf16 < bf16.txt",
    "head -1000000 weights.txt | numbits encode f32 --json",
    "numbits analyze distilgpt2.safetensors",
    "numbits analyze ten.safetensors",
    "numbits cast distilgpt2.safetensors -f e4m3 -o cast.safetensors --force",
    "numbits cast ten.safetensors -f e4m3 -o cast.safetensors --force",
]


def memory() -> None:
    heading("Memory and growth", ["Job", "Time", "Peak memory"])
    for job in GROWING:
        time_taken = seconds(job, 2, DATA / "cast.safetensors")
        row([f"`{job.replace('numbits ', '')}`", duration(time_taken), f"{peak_mib(job):.0f} MiB"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--verbose", action="store_true", help="print every option's cost")
    parser.add_argument("--only", default="", help="only families of options with this in the name")
    options = parser.parse_args()
    parts = options.parts or PARTS
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    inputs.prepare()
    if "peers" in parts:
        # Importing torch takes seconds, so only this part does it.
        import peers

        peers.run()
    if "cliffs" in parts:
        cliffs.run(options.verbose, options.only)
    if "memory" in parts:
        memory()
    if "kernels" in parts:
        subprocess.run(["cargo", "bench", "--quiet", "--bench", "kernels"], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
