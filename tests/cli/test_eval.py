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
        ("-c j48", 2, "Give it with --train"),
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
        ("-c j48 -c rf --test wine_test.arff", 2, "`arffkit compare` takes several"),
        ("-c j48 wine_train.arff", 2, "Give data as --train FILE"),
        ("-c j48 --train wine_train.arff --percentage-split 0.66", 2, "Did you mean 66?"),
        ("-c j48 --test wine_test.arff --ignore hew", 2, "Did you mean 'hue'"),
        ("-c weka.classifiers.meta.RandomSubSpace --test wine_test.arff", 2, "that arffkit does not have"),
        ("-c LMT --test wine_test.arff", 2, "that arffkit does not have"),
    ],
)
def test_bad_input_gets_one_message(run, line, status, message):
    done = run(line, status)
    assert message in done.stderr and done.stderr.count("Error: ") == 1 and not done.stdout


@pytest.mark.parametrize("prefix", ["", "w"])
def test_an_identifier_is_warned_of_and_left_out_of_the_next_command(cli, prefix):
    frame = arffkit.load_wine().to_frame()
    frame.insert(0, "id", [f"{prefix}{row}" for row in range(len(frame))])
    frame.to_csv("named.csv", index=False)
    assert cli("split", "named.csv").stdout.endswith("--test named_test.arff --ignore id\n")
    run = cli("eval", "-c", "j48", "--test", "named_test.arff", status=0 if prefix else 1)  # numbers leak, names do not
    assert "with --ignore id" in run.stderr


def test_an_identifier_that_only_the_test_set_has_reaches_the_predictions(run):
    arffkit.read_arff("wine_test.arff").to_frame().assign(box="A").to_csv("boxes.csv", index=False)
    run("-c j48 --train wine_train.arff --test boxes.csv --ignore box --predictions p.csv")
    assert pd.read_csv("p.csv").box.tolist() == ["A"] * 58


def test_a_class_that_is_mostly_missing_is_warned_of(cli):
    Path("notes.csv").write_text("kind,notes\na,\nb,odd\na,\n")
    assert "only 1 of 3 rows" in cli("eval", "-c", "ZeroR", "--train", "notes.csv", "--use-training-set").stderr


def test_an_option_without_effect_is_warned_of(run):
    assert (
        "degree has no effect here. It needs --set kernel=poly"
        in run("-c svm --set degree=2 --test wine_test.arff").stderr
    )


def test_a_report_sent_to_a_file_holds_any_name(tmp_path):
    (tmp_path / "j.csv").write_text("重さ,種類\n1,猫\n2,犬\n", "utf-8")
    words = [sys.executable, "-c", "from arffkit.cli.main import main; main()", "eval", "-c", "ZeroR", "--folds", "2"]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert "猫" in subprocess.check_output([*words, "--train", tmp_path / "j.csv"], env=environment).decode()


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
        ("eval -c svm --train wine_train.arff", {"numba"}),
    ],
)
def test_heavy_libraries_load_only_when_needed(run, line, unwanted):
    program = "import sys; from arffkit.cli.main import main; main.main(standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", program, *line.split()], capture_output=True, text=True, check=True)
    assert not unwanted & set(printed.stdout.splitlines()[-1].split())


def test_an_svm_command_keeps_scikit_learn_from_loading_pandas(run):
    program = "from arffkit.cli.main import main; main()"
    words = [sys.executable, "-X", "importtime", "-c", program, "eval", "-c", "svm -S 1", "-t", "wine_train.arff"]
    imported = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    assert "sklearn.svm" in imported
    assert "pandas.core" not in imported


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
