"""Runs of the Select attributes tab, ours and Weka's. `python -m tests.selection.cases` records Weka's results."""

import json
import tempfile
from pathlib import Path

import arffkit
from tests.samples import as_sparse, orchard
from tests.weka import OLD_WEKA, WEKA

RECORDED = Path(__file__).with_name("fixtures") / "results.json"
#: Each is an evaluator, a search, the traits of the data, and the folds or None.
CASES = [
    ("InfoGainAttributeEval", "Ranker", "", None),
    ("InfoGainAttributeEval -M", "Ranker -P 4,1 -T 0.01", "sparse", None),
    ("GainRatioAttributeEval", "Ranker -N 2", "first", 3),
    ("SymmetricalUncertAttributeEval -M", "Ranker -N 0", "", None),
    ("SymmetricalUncertAttributeEval", "Ranker -N 9", "first", None),
    ("ChiSquaredAttributeEval -M", "Ranker", "", None),
    ("CorrelationAttributeEval", "Ranker", "unlabelled", None),
    ("CorrelationAttributeEval", "Ranker", "numeric weighted", 3),
    ("ReliefFAttributeEval", "Ranker", "unlabelled first", None),
    ("ReliefFAttributeEval -A 3 -M 30 -D 4", "Ranker", "", None),
    ("ReliefFAttributeEval -K 3", "Ranker", "numeric unlabelled", None),
    ("CfsSubsetEval", "BestFirst", "unlabelled sparse", None),
    ("CfsSubsetEval -M -L", "BestFirst -D 2 -N 2 -P 2,4", "", None),
    ("CfsSubsetEval", "BestFirst -D 0", "numeric", None),
    ("CfsSubsetEval -M", "GreedyStepwise -R -N 3", "numeric first", None),
    ("CfsSubsetEval", "GreedyStepwise -B -R", "", None),
    ("CfsSubsetEval -L", "GreedyStepwise", "numeric", 4),
    ("WrapperSubsetEval -B NaiveBayes -F 3", "GreedyStepwise", "weighted unlabelled", None),
    ("WrapperSubsetEval -B IBk -F 2 -T -1 -- -K 3", "BestFirst -N 1", "numeric first", None),
    ("PrincipalComponents -R 0.4 -A 2", "Ranker", "numeric", None),
]


def sample(traits, rows=80, seed=1):
    """The orchard without its date, in which Weka's ReliefF sees no difference. The class may be "first"."""
    unlabelled = 0.1 * ("unlabelled" in traits)
    data = orchard(rows, seed, weighted="weighted" in traits, unlabelled=unlabelled, numeric="numeric" in traits)
    data = data.select([5, 0, 1, 2, 3] if "first" in traits else [0, 1, 2, 3, 5])
    return as_sparse(data) if "sparse" in traits else data


def key(case):
    return " | ".join(map(str, case))


def our_result(evaluator, search, data, folds):
    return arffkit.select(evaluator, data, search=search, folds=folds)


def below_run_information(result):
    return str(result).partition("Evaluation mode:")[2].partition("\n\n")[2]


def job_line(result, path):
    """The job that has Weka repeat our run on a file."""
    schemes, folds = result.options, result.mode.folds * result.mode.resamples
    return f"{schemes.evaluator.scheme}\t{schemes.search.scheme}\t{path}\t{result.data.class_index}\t{folds}"


def run_jobs(weka, lines, folder):
    """For each job, its seconds and its text."""
    (folder / "jobs.txt").write_text("\n".join(lines), "utf-8")
    answers = weka.run(Path(__file__).with_name("Select.java"), folder / "jobs.txt").split("\f")[:-1]
    return [(float(seconds), text) for seconds, text in (answer.split(" ", 1) for answer in answers)]


def wekas_texts(weka, results, folder):
    """What Weka prints for the same schemes, data and mode as each of our results."""
    lines = []
    for number, result in enumerate(results):
        arffkit.write_arff(result.data, path := folder / f"{number}.arff")
        lines.append(job_line(result, path))
    return [text for _, text in run_jobs(weka, lines, folder)]


def _record():
    """Only the older Weka has ChiSquaredAttributeEval."""
    texts = {}
    for weka in (WEKA, OLD_WEKA):
        cases = [case for case in CASES if case[0].startswith("Chi") == (weka is OLD_WEKA)]
        results = [our_result(evaluator, search, sample(traits), folds) for evaluator, search, traits, folds in cases]
        with tempfile.TemporaryDirectory() as folder:
            texts |= zip(map(key, cases), wekas_texts(weka, results, Path(folder)), strict=True)
    RECORDED.write_text(json.dumps(texts, indent=0) + "\n")


if __name__ == "__main__":
    _record()
