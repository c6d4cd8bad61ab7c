#!/usr/bin/env python3
"""Time the build of a copy of the example course: from nothing, and with nothing to do.

usage: course.py BINARY [FOLDER]
Exits 1 where a target is missed.
"""
import shutil
import statistics
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from race import peak_mb, seconds

FROM_NOTHING, NOTHING_TO_DO = 3, 0.05  # seconds


def remove_figures(folder):
    lock = folder / "figures.lock"
    figures = tomllib.loads(lock.read_text())["figures"]
    for figure in figures.values():
        for output in figure["outputs"]:
            (folder / output).unlink()
    lock.unlink()
    return len(figures)


def main():
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    source = sys.argv[2] if len(sys.argv) == 3 else Path(__file__).resolve().parent.parent / "examples"
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(source, Path(scratch) / "course")
        build = [Path(sys.argv[1]).resolve(), "build", folder, "--quiet"]
        subprocess.run(build, check=True)
        times = []
        for _ in range(5):
            figures = remove_figures(folder)
            times.append(seconds(build))
        full, idle = statistics.median(times), statistics.median(seconds(build) for _ in range(21))
        print(f"{figures} figures: {full:.2f} s from nothing (target {FROM_NOTHING}), {peak_mb([*build, '--all']):.0f} MB, "
              f"{idle * 1000:.0f} ms with nothing to do (target {NOTHING_TO_DO * 1000:.0f})")
    return 0 if full < FROM_NOTHING and idle < NOTHING_TO_DO else 1


if __name__ == "__main__":
    sys.exit(main())
