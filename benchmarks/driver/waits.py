"""Summing up how long requests waited."""

from statistics import quantiles


def p95(timings: list[float]) -> float:
    return quantiles(timings, n=20, method="inclusive")[-1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"
