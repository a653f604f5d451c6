"""libsvm's class probabilities, from those of the pairs of classes."""

import numpy as np
from scipy.special import expit

from arffkit.saving.records import Floats

_LEAST_PROBABILITY = 1e-7


def couple(decisions: Floats, sigmoids: Floats, classes: int) -> Floats:
    """Class probabilities from the pairs', by the second method of Wu, Lin and Weng (2004), for all rows at once."""
    first, second = np.triu_indices(classes, 1)
    beats = np.zeros((len(decisions), classes, classes))
    chances = expit(-(decisions * sigmoids[:, 0] + sigmoids[:, 1]))
    beats[:, first, second] = np.clip(chances, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    beats[:, second, first] = 1 - beats[:, first, second]
    q = -beats * beats.transpose(0, 2, 1)
    q[:, range(classes), range(classes)] = (beats**2).sum(axis=1)
    result, rows = np.full((len(decisions), classes), 1 / classes), np.arange(len(decisions))
    for _ in range(max(100, classes)):
        p = result[rows]
        qp = np.einsum("rij,rj->ri", q, p)
        pqp = (p * qp).sum(axis=1)
        moving = np.abs(qp - pqp[:, None]).max(axis=1) >= 0.005 / classes
        if not moving.any():
            break
        rows, q = rows[moving], q[moving]
        result[rows] = _sweep(q, p[moving], qp[moving], pqp[moving])
    return result


def _sweep(q: Floats, p: Floats, qp: Floats, pqp: Floats) -> Floats:
    for label in range(p.shape[1]):
        change = (pqp - qp[:, label]) / q[:, label, label]
        p[:, label] += change
        pqp = (pqp + change * (change * q[:, label, label] + 2 * qp[:, label])) / (1 + change) ** 2
        qp = (qp + change[:, None] * q[:, label]) / (1 + change[:, None])
        p /= 1 + change[:, None]
    return p
