import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import arffkit
from tests.samples import orchard

HEADER = "@relation r\n@attribute id string\n@attribute x numeric\n@attribute c {a,b}\n@data\n"
FILES = {
    "ids.arff": HEADER + "".join(f"=n{x},{x},{'ab'[x > 3]}\n" for x in range(8)),
    "new.arff": HEADER + "p,1,?\nq,7,a\n",
    "short.arff": HEADER + "p,1\n",
    "negative.arff": HEADER + "p,1,a,{-1}\n",
    "empty.arff": "",
    "first.arff": "@relation r\n@attribute Class {a,b}\n@attribute x numeric\n@data\na,1\nb,2\n",
    "either.arff": "@relation r\n@attribute class {a,b}\n@attribute x {u,v}\n@data\na,u\nb,v\n",
}


@pytest.fixture
def run(cli):
    cli("split")
    for name, text in FILES.items():
        Path(name).write_text(text)
    return lambda line, status=0: cli("eval", *line.split(), status=status)


def test_the_main_job(run):
    done = run("--classifier svm --test wine_test.arff")
    assert done.stderr == "Training on wine_train.arff.\n"
    assert done.stdout.startswith("=== Run information ===") and "55               94.8276 %" in done.stdout


def test_json(run):
    figures = json.loads(
        run("-c j48 --train wine_train.arff --percentage-split 50 --preserve-order --format json").stdout
    )
    assert figures["instances"] == sum(map(sum, figures["confusion_matrix"])) == 60
    assert figures["accuracy"] == figures["correct"] / 60


@pytest.mark.parametrize("name", ["out.csv", "out.arff"])
def test_predictions_label_unknown_rows_and_keep_identifiers(run, name):
    run(f"-c j48 --train ids.arff --test new.arff --ignore id --predictions {name}")
    table = arffkit.read_data(name).to_frame()
    assert list(table) == ["row", "actual", "predicted", "error", "probability_a", "probability_b", "id"]
    assert table[["row", "predicted", "probability_b", "id"]].values.tolist() == [[1, "a", 0, "p"], [2, "b", 1, "q"]]
    assert pd.isna(table.error[0]) and table.error[1] == "yes"


def test_a_class_that_stands_first_is_taken_with_a_note(run):
    assert "taking 'Class' as the class" in run("-c ZeroR --train first.arff --use-training-set").stderr


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("-c j48", 2, "--train FILE"),
        ("-c j48 --train absent.arff", 1, "absent.arff"),
        ("-c j48 --train empty.arff", 1, "empty"),
        ("-c j48 --train short.arff", 1, "line 6"),
        ("-c j48 --test new.arff", 2, "no training data for new.arff"),
        ("-c j48 --train ids.arff --folds 2", 1, "--ignore id"),
        ("-c j48 --train ids.arff --ignore id", 1, "8 rows, too few for 10 folds"),
        ("-c j48 --train negative.arff --use-training-set", 1, "row 1 has the weight -1"),
        ("-c j48 --train either.arff", 2, "--class class or --class last"),
        ("-c j48 --test wine_test.arff --class hue", 1, "is numeric"),
        ("-c j48 --test wine_test.arff --class klass", 2, "Did you mean 'class'"),
        ("-c j48 --test wine_test.arff --class last --ignore class", 2, "the class cannot be ignored"),
        ("-c j48 --test wine_test.arff --folds 3", 2, "different test modes"),
        ("-c j48 --train wine_train.arff --folds 1", 2, "a whole number from 2"),
        ("-c j48 --train wine_train.arff --percentage-split 99.9", 1, "leaves none"),
        ("-c j48 --test wine_test.arff --predictions wine_train.arff", 1, "would overwrite the input"),
        ("-c svm --test wine_test.arff --set C", 2, "like C=10"),
        ("-c SMO --test wine_test.arff", 2, "The nearest is"),
    ],
)
def test_bad_input_gets_one_message(run, line, status, message):
    done = run(line, status)
    assert message in done.stderr and done.stderr.count("Error: ") == 1 and not done.stdout


def test_listing_classifiers(cli):
    assert "AdaBoostM1" in cli("classifiers").stdout
    lines = cli("classifiers", "j48").stdout.splitlines()
    assert any(line.split()[:3] == ["confidence", "-C", "0.25"] for line in lines)
    assert "max_depth" in cli("classifiers", "cart").stdout


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", {"numpy"}),
        ("split", {"numba", "pandas", "scipy", "sklearn"}),
        *(
            (f"eval -c {name} --test wine_test.arff --predictions p.csv", {"pandas", "sklearn"})
            for name in ("j48", "rf", "adaboost")
        ),
        ("eval -c svm --test wine_test.arff", {"numba"}),
    ],
)
def test_heavy_libraries_load_only_when_needed(run, line, unwanted):
    program = "import sys; from arffkit.cli.main import main; main.main(standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", program, *line.split()], capture_output=True, text=True, check=True)
    assert not unwanted & set(printed.stdout.splitlines()[-1].split())


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_stops_the_work(tmp_path):
    import pty
    import termios

    arffkit.write_arff(orchard(3_000), tmp_path / "big.arff")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    words = ["eval", "-c", "rf -I 200", "--train", "big.arff", "--folds", "3000", "--predictions", "p.csv"]
    program = "import signal; signal.signal(2, signal.default_int_handler); from arffkit.cli.main import main; main()"
    process = subprocess.Popen([sys.executable, "-c", program, *words], cwd=tmp_path, stderr=terminal)
    os.close(terminal)
    shown = b""
    while b"/3000 |" not in shown:
        shown += os.read(screen, 1000)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == 130 and not (tmp_path / "p.csv").exists()
    os.close(screen)
