import subprocess
import sys

import pytest

PROGRAM = """
import sys, arffkit.runtime
arffkit.runtime.own_process = {own_process}
arffkit.make_learner("svm").fit(arffkit.load_wine())
print("pandas" in sys.modules, end=" ")
from sklearn.preprocessing import StandardScaler
frame = arffkit.load_wine().to_frame().drop(columns="class")
print(StandardScaler().set_output(transform="pandas").fit_transform(frame).shape)
"""


@pytest.mark.parametrize("own_process", [True, False])
def test_only_a_command_keeps_an_svm_from_loading_pandas(own_process):
    words = [sys.executable, "-c", PROGRAM.format(own_process=own_process)]
    assert subprocess.run(words, capture_output=True, text=True, check=True).stdout == f"{not own_process} (178, 13)\n"
