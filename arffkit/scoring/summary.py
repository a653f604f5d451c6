"""The Summary block of Weka's report."""

from arffkit.arithmetic.numbers import aligned_text
from arffkit.scoring.metrics import Metrics


def _line(label: str, figure: float, rest: str = "", width: int = 35) -> str:
    return f"{label:{width}}{aligned_text(figure, 12, 4)}{rest}\n"


def summary_text(metrics: Metrics) -> str:
    def count(label: str, weight: float) -> str:
        return _line(f"{label} Instances", weight, f"     {aligned_text(metrics.percent(weight), 12, 4)} %")

    lines = []
    if metrics.total > 0:
        lines += [count("Correctly Classified", metrics.correct), count("Incorrectly Classified", metrics.incorrect)]
        lines.append(_line("Kappa statistic", metrics.kappa))
        for name, error in metrics.errors.items():
            lines.append(_line(name.replace("_", " ").capitalize(), error, " %" if "relative" in name else ""))
        if metrics.unclassified > 1e-6:
            lines.append(count("UnClassified", metrics.unclassified))
    lines.append(_line("Total Number of Instances", metrics.total))
    if metrics.ignored > 0:
        lines.append(_line("Ignored Class Unknown Instances", metrics.ignored, width=43))
    return "".join(lines)
