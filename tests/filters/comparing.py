"""Having real Weka open the filters' outputs and compare them with its own, many at a time."""

from pathlib import Path

from arffkit import write_arff
from arffkit.filters.base import make_filter


def differences_from(weka, jobs, folder):
    """A job is a spec, a first batch and any later ones. The result has a line for each job on which Weka disagrees."""
    lines = []
    for number, (spec, first, *later) in enumerate(jobs):
        fitted = make_filter(spec).fit(first)
        batches = [first, fitted.output, *(data for batch in later for data in (batch, fitted.apply(batch)))]
        paths = [folder / f"{number}-{place}.arff" for place in range(len(batches))]
        for data, path in zip(batches, paths, strict=True):
            write_arff(data, path)
        class_index = -1 if first.class_index is None else first.class_index
        lines.append("\t".join(map(str, [make_filter(spec).scheme, class_index, *paths])))
    (folder / "jobs.txt").write_text("\n".join(lines), "utf-8")
    answers = weka.run(Path(__file__).with_name("SameOutput.java"), folder / "jobs.txt").splitlines()
    pairs = enumerate(zip(jobs, answers, strict=True))
    return [
        f"job {number}, {make_filter(job[0]).short_scheme}: {answer}"
        for number, (job, answer) in pairs
        if answer != "same"
    ]
