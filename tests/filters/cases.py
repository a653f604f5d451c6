"""The cases that cover every filter, and the records that check them without Java.

`python -m tests.filters.cases` has real Weka compare every output with its own. If all agree, it records their
checksums, and adds any saved filter that is missing. It never replaces one, since users have such files.
"""

import hashlib
import json
import tempfile
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np

from arffkit import Attribute
from arffkit.dataset.coding import codes_of
from arffkit.dataset.columns import Column, columns_of, rearranged
from arffkit.filters.base import make_filter
from tests.filters.comparing import differences_from
from tests.samples import as_sparse, orchard
from tests.weka import OLD_WEKA, WEKA

FOLDER = Path(__file__).with_name("fixtures")
CHECKSUMS = FOLDER / "checksums.json"

#: The first spec of each filter is also kept as a saved file. A spec ends in | if its class is numeric.
SPECS = [
    "AddCluster -I 5,6",
    'AddCluster -W "EM -N 3" -I 5,6 |',
    "AllFilter",
    "AttributeSelection",
    'AttributeSelection -E GainRatioAttributeEval -S "Ranker -N 3"',
    'AttributeSelection -S "GreedyStepwise -B" |',
    "ClassBalancer",
    "ClassBalancer -num-intervals 3 |",
    "Discretize -B 4",
    "Discretize -D -Y -B 3 -R 1",
    "Discretize -F -B 5 -precision 1",
    "Discretize -F -M 12.5 -V -R 1",
    "Discretize -B 2 -unset-class-temporarily |",
    'MultiFilter -F Standardize -F "Discretize -R 1,3" -F Randomize -S 3',
    "NominalToBinary",
    "NominalToBinary -N",
    "NominalToBinary -N -A -R 4",
    "NominalToString -C 2,4",
    "Normalize -S 2 -T -1",
    "Normalize |",
    "NumericToBinary",
    "NumericToNominal -R 3,5",
    "PrincipalComponents -M 1 -A 2",
    "Randomize",
    "Remove -R 2,4-5",
    "Remove -V -R last,2",
    "RemoveDuplicates",
    "RemovePercentage -P 33 -V",
    "RemoveUseless -M 3.5",
    "RemoveWithValues -C 2 -L 3,1 -V -H",
    "RemoveWithValues -C 1 -S 120 -M -F",
    "Reorder -R last-3,1",
    "Reorder -R 2,2,last",
    "ReplaceMissingValues",
    "ReplaceMissingValues -unset-class-temporarily |",
    "Resample -Z 130",
    "Resample -Z 40 -no-replacement -V",
    "SMOTE",
    "SMOTE -C first -K 3 -P 250 -S 7",
    "SpreadSubsample -M 1.5 -W",
    "SpreadSubsample -M 0.7 -X 9.5",
    "Standardize",
    "StratifiedRemoveFolds -N 3 -F 2 -S 4",
    "StratifiedRemoveFolds -N 4 -V |",
    "StringToNominal -R 1-last",
    "StringToWordVector -C",
    "supervised.Discretize",
    "supervised.Discretize -D -E",
    "supervised.NominalToBinary |",
    "supervised.NominalToBinary -A",
    "supervised.Resample -B 0.5 -Z 120",
    "supervised.Resample -B 1 -Z 70 -no-replacement",
]
_NOTES = ("firm", "a bit soft", "it's sweet", "wasp")


def filter_of(spec):
    return make_filter(spec.removesuffix("|"))


def batch(spec, seed=1):
    """The orchard with weights and a string, if the filter takes them. Its dates can be written to the millisecond."""
    capabilities = filter_of(spec).capabilities
    data = orchard(90, seed, weighted=capabilities.uses_weights and "Multi" not in spec)
    picked = Attribute("picked", "date", date_format="yyyy-MM-dd HH:mm:ss.SSS")
    if any(name in spec for name in ("Normalize", "Standardize", "Principal")):  # Weka would lose the dates
        picked = Attribute("picked")
    sugar = Column(data.attributes[2], data.column(2) + 0.0)  # sparse data has no negative zero
    plan = [0, 1, sugar, 3, Column(picked, data.column(4)), 5]
    if "string" in capabilities.inputs and "Useless" not in spec:  # there, Weka crashes on a string
        plan.insert(5, Column(Attribute("note", "string"), np.arange(90.0) * seed % 3 + (seed > 1), _NOTES))
    data = rearranged(data, plan).with_class("sugar" if spec.endswith("|") else "verdict")
    departs = spec.startswith("ClassBalancer") or (spec.startswith("Replace") and seed > 1)  # on a missing class
    return data.labelled() if departs else data


def checksum(data):
    """It covers the header, the weights and every bit of every value, but for those that depend on BLAS."""
    data = replace(data, values=data.dense().round(7)) if "_principal" in data.relation else data
    header = [(each.name, each.kind, each.labels) for each in data.attributes]
    columns = [
        (column.values + 0.0).tolist()
        if column.objects is None
        else [[*column.objects, None][code] for code in codes_of(column.values)]
        for column in columns_of(data)
    ]
    return hashlib.sha256(json.dumps([data.relation, header, columns, data.weights.tolist()]).encode()).hexdigest()[:16]


def checksums(spec):
    fitted = filter_of(spec).fit(batch(spec))
    return [checksum(fitted.output), checksum(fitted.apply(batch(spec, seed=2)))]


def saved_specs():
    return {filter_of(spec).name: spec for spec in reversed(SPECS)}


def differences(weka, folder):
    """Each spec runs on dense data, and on sparse data with the class first. Only the older Weka has SMOTE."""
    jobs = []
    for spec in SPECS:
        if spec.startswith("SMOTE") == (weka is OLD_WEKA):
            batches = [batch(spec), batch(spec, seed=2)]
            jobs.append((filter_of(spec), *batches))
            if not any(flag in spec for flag in ("String", "-R", "-C", "AddCluster")):
                plain = [batches[0].class_index, *(index for index in batches[0].inputs if index < 5)]
                jobs.append((filter_of(spec), *(as_sparse(data.select(plain)) for data in batches)))
    return differences_from(weka, jobs, folder)


def _record():
    with tempfile.TemporaryDirectory() as folder:
        if found := [line for weka in (WEKA, OLD_WEKA) for line in differences(weka, Path(folder))]:
            raise SystemExit("\n".join(found))
    CHECKSUMS.write_text(json.dumps({spec: checksums(spec) for spec in SPECS}, indent=1) + "\n")
    for name, spec in saved_specs().items():
        if not (FOLDER / f"{name}.model").exists():
            filter_of(spec).fit(batch(spec)).save(FOLDER / f"{name}.model")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    _record()
