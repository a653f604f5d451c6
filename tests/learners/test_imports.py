import subprocess
import sys

import pytest

PROGRAM = """
import sys, threading, arffkit
{before}
arffkit.make_learner("svm").fit(arffkit.load_wine())
print("pandas" in sys.modules, end=" ")
from sklearn.preprocessing import StandardScaler
frame = arffkit.load_wine().to_frame().drop(columns="class")
print(StandardScaler().set_output(transform="pandas").fit_transform(frame).shape)
"""
ANOTHER_THREAD = "threading.Thread(target=threading.Event().wait, daemon=True).start()"


@pytest.mark.parametrize(("before", "loaded"), [("", False), (ANOTHER_THREAD, True)])
def test_an_svm_leaves_pandas_unloaded_but_usable(before, loaded):
    words = [sys.executable, "-c", PROGRAM.format(before=before)]
    assert subprocess.run(words, capture_output=True, text=True, check=True).stdout == f"{loaded} (178, 13)\n"
