"""Time a peer on the labels and rows from standard input; print seconds a row or a step.

usage: peers.py LEARNER ROWS REPEATS RUNS
"""
import sys
import timeit

import numpy as np
from sklearn.linear_model import Perceptron, SGDClassifier

name, (rows, repeats, runs) = sys.argv[1], map(int, sys.argv[2:])
values = np.frombuffer(sys.stdin.buffer.read(), "<f8")
labels, x = values[:rows].astype(int), values[rows:].reshape(rows, -1).copy()
x1, y = np.c_[np.ones(rows), x], 2.0 * labels - 1


def perceptron():
    Perceptron(max_iter=repeats, tol=None, shuffle=False).fit(x, labels)


def sgd():
    SGDClassifier("log_loss", penalty=None, learning_rate="constant", eta0=0.01, max_iter=repeats, tol=None).fit(x, labels)


def pocket():
    rng, w = np.random.default_rng(1), np.zeros(x1.shape[1])
    wrong, best, fewest = np.arange(rows), w, rows
    for _ in range(repeats):
        i = wrong[rng.integers(len(wrong))]
        w = w + y[i] * x1[i]
        wrong = np.flatnonzero(y * (x1 @ w) <= 0)
        if len(wrong) < fewest:
            best, fewest = w, len(wrong)
    return best


def logistic():
    w = np.zeros(x1.shape[1])
    for _ in range(repeats):
        w += 0.1 / rows * ((y / (1 + np.exp(y * (x1 @ w)))) @ x1)


def softmax():
    target = np.eye(labels.max() + 1)[labels]
    w = np.zeros((target.shape[1], x1.shape[1]))
    for _ in range(repeats):
        s = x1 @ w.T
        p = np.exp(s - s.max(axis=1, keepdims=True))
        p /= p.sum(axis=1, keepdims=True)
        w -= 0.1 / rows * ((p - target).T @ x1)


seconds = min(timeit.repeat(globals()[name], number=1, repeat=runs))
print(seconds / repeats / (rows if name in ("perceptron", "sgd") else 1))
