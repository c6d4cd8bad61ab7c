#!/usr/bin/env python3
"""Time a PNG series, an SVG series and a PDF of the sgd workload beside matplotlib's savefig loop.

usage: pages.py BINARY
Exits 1 where a target is missed.
"""
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from race import peak_mb, python, seconds

TARGETS = {"%04d.png": 20, "%04d.svg": 5, "pages.pdf": 5}  # times faster than matplotlib


def frames_and_mb(folder):
    files = list(folder.iterdir())
    frames = len(re.findall(rb"/Type ?/Page\b", files[0].read_bytes())) if files[0].suffix == ".pdf" else len(files)
    return frames, sum(f.stat().st_size for f in files) / 1e6


def race(binary, output):
    def fresh():
        return Path(tempfile.mkdtemp(dir="."))

    ours, theirs = fresh(), fresh()
    command = [binary, *"replay sgd.csv --weights sgd.w.csv --frames all --theme classic --title".split(), "Step {step}", "-o"]
    peak = peak_mb([*command, ours / output])
    slow = seconds(python("mpl.py", "savefig", "sgd.csv", "sgd.w.csv", theirs / output))
    fast = statistics.median(seconds([*command, fresh() / output]) for _ in range(5))
    (frames, size), (their_frames, their_size) = frames_and_mb(ours), frames_and_mb(theirs)
    if frames != their_frames:
        sys.exit(f"{output}: {frames} frames is not the {their_frames} that the peer makes")
    print(f"{output}: {frames} frames in {fast:.2f} s against {slow:.1f} s, {slow / fast:.0f}x (target {TARGETS[output]}), "
          f"{peak:.0f} MB of memory, {size:.1f} MB on disk against {their_size:.1f} MB", flush=True)
    return slow / fast >= TARGETS[output]


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        subprocess.run(python("workloads.py", ".", "1", "sgd"), check=True)
        met = [race(binary, output) for output in TARGETS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
