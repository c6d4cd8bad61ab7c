"""Draw 200 matplotlib frames of a line that settles between two classes.

usage: frames.py DIR
"""
import sys

import matplotlib

matplotlib.use("Agg")
import matplotlib.pyplot as plt
import numpy as np

rng = np.random.default_rng(1)
fig, ax = plt.subplots(figsize=(6, 6), dpi=100)
for centre, marker in ((-1, "^"), (1, "s")):
    ax.plot(*rng.normal(centre, 0.7, (2, 40)), marker)
ax.set(xlabel="x1", ylabel="x2", xlim=(-3, 3), ylim=(-3, 3))
xs = np.array([-3, 3])
(line,) = ax.plot([], [], "k")
for i in range(200):
    line.set_data(xs, xs * (2 * np.exp(-i / 60) * np.cos(i / 8) - 1))
    ax.set_title(f"Step {i}")
    fig.savefig(f"{sys.argv[1]}/{i:03d}.png")
