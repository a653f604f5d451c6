"""The saved models that every later release must open.

`python -m tests.saving.released` adds those that are missing. It never replaces one: a file here stands for the files
that users have.
"""

import json
from pathlib import Path

import arffkit
from tests.registered import USES, figures, quick, sample_for

FOLDER = Path(__file__).with_name("fixtures")
#: Options that store more than the defaults do. A name that ends in -numeric is for a numeric class.
VARIANTS = {
    "AdaBoostM1-J48": "AdaBoostM1 -I 3 -W J48 -- -B -A",
    "AdaBoostM1-none": "AdaBoostM1 -I 0",
    "AttributeSelectedClassifier-components": 'AttributeSelectedClassifier -E PrincipalComponents -S "Ranker -N 2"',
    "Bagging-full": "Bagging -I 1 -O -print -W CostSensitiveClassifier -- -M -W stump",
    "BayesNet-TAN": "BayesNet -D -Q TAN",
    "CVParameterSelection-ranges": 'CVParameterSelection -X 2 -P "K 1 A 2 R" -W RandomTree -- -depth 1',
    "IBk-manhattan": "IBk -K 5 -X -I -A manhattan",
    "J48-reduced": "J48 -R",
    "FilteredClassifier-numeric": "FilteredClassifier -F ReplaceMissingValues -W ZeroR",
    "FilteredClassifier-words": 'FilteredClassifier -F "MultiFilter -F \\"NominalToString -C 2\\" '
    '-F \\"StringToWordVector -I -N 1\\""',
    "LibLINEAR-logistic": "linear-svm -S 0 -P",
    "LibSVM-numeric": "LibSVM -S 3 -Z",
    "LibSVM-probabilities": "svm -K 1 -B",
    "NaiveBayes-bins": "NaiveBayes -D",
    "NaiveBayes-kernels": "NaiveBayes -K",
    "RandomForest-full-numeric": "RandomForest -I 2 -O -print -attribute-importance",
    "RandomForest-full": "RandomForest -I 2 -O -print -attribute-importance",
    "SMO-calibrated": "SMO -M -K RBFKernel",
}
SAVED = {learner.name + "-numeric" * (kind == "numeric"): quick(learner) for learner, kind in USES} | {
    name: arffkit.make_learner(spec) for name, spec in VARIANTS.items()
}


def trained(name):
    return SAVED[name].fit(sample_for(SAVED[name], kind="numeric" if name.endswith("-numeric") else None))


def new_rows(model):
    return sample_for(model.options, 2, model.header.class_attribute.kind)


def answers(model):
    rows = new_rows(model).take(slice(8))
    labels = model.predict(rows).tolist() if model.labels else []
    return {"text": model.text(), "labels": labels, "shares": figures(model, rows).tolist()}


if __name__ == "__main__":
    for name in SAVED:
        if not (FOLDER / f"{name}.model").exists():
            model = trained(name)
            model.save(FOLDER / f"{name}.model")
            (FOLDER / f"{name}.json").write_text(json.dumps(answers(model)) + "\n")
