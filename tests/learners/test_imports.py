import os
import subprocess
import sys

import pytest

PROGRAM = """
import sys, arffkit.runtime
arffkit.runtime.own_process = {own_process}
arffkit.make_learner("svm -S 1").fit(arffkit.load_wine())
print("pandas" in sys.modules, end=" ")
from sklearn.preprocessing import StandardScaler
frame = arffkit.load_wine().to_frame().drop(columns="class")
print(StandardScaler().set_output(transform="pandas").fit_transform(frame).shape)
"""


@pytest.mark.parametrize("own_process", [True, False])
def test_only_a_command_keeps_an_svm_from_loading_pandas(own_process):
    words = [sys.executable, "-c", PROGRAM.format(own_process=own_process)]
    assert subprocess.run(words, capture_output=True, text=True, check=True).stdout == f"{not own_process} (178, 13)\n"


def test_a_first_run_on_wine_does_not_import_numba(tmp_path):
    program = "import sys, arffkit; print(arffkit.evaluate(sys.argv[1], *arffkit.split()), 'numba' in sys.modules)"
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path), "ARFFKIT_COMPILE": "auto"}
    for spec in (
        "ZeroR",
        "DecisionStump",
        "J48",
        "AdaBoostM1",
        "RandomForest",
        "NaiveBayes",
        "IBk",
        "OneR",
        "BayesNet",
        "KStar",
    ):
        words = [sys.executable, "-c", program, spec]
        printed = subprocess.run(words, env=environment, capture_output=True, text=True, check=True).stdout
        assert printed.endswith("False\n"), spec
