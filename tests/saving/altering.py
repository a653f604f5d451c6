"""Rewriting model files with valid checksums, so that the checks behind those are reached.

`python -m tests.saving.altering FOLDER` loads and uses many altered files. Run in a process of its own, a crash there
cannot take the tests down with it.
"""

import io
import json
import random
import sys
import warnings
import zipfile
import zlib
from pathlib import Path

import numpy as np

import arffkit
from arffkit.runtime.compiler import compiling
from tests.saving.released import FOLDER, new_rows

ODD_VALUES = [-1, 0, 1, 2, 7, 2**31 - 1, 2**70, 1e308, "nan", "", "0.npy", "1.npy", "J48", None, True, [], {}, [0]]


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_members(path, members, compression=zipfile.ZIP_STORED, **manifest):
    checksums = {name: zlib.crc32(content) for name, content in members.items() if name != "arffkit.json"}
    manifest = {**json.loads(members["arffkit.json"]), "crc32": checksums, **manifest}
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in {**members, "arffkit.json": json.dumps(manifest)}.items():
            archive.writestr(name, content)
    return path


def npy_bytes(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def altered_array(array, draw):
    way = draw.randrange(6)
    if way == 0 or not array.size:
        return draw.choice([array[:-1], array[:0], np.concatenate([array, array]), array[None], array[::-1], array.T])
    array = array.astype(np.int32 if array.dtype.kind == "i" else np.float64)
    flat, place, other = array.reshape(-1), draw.randrange(array.size), draw.randrange(array.size)
    if way == 1:
        flat[[place, other]] = flat[[other, place]]
    elif way == 2:  # this keeps any total
        flat[place] += 1
        flat[other] -= 1
    else:
        extremes = [np.nan, np.inf, -1e308, 1e308] if array.dtype.kind == "f" else []
        flat[place] = draw.choice([-1, 0, 1, 2, 3, 4, 5, 100, 2**31 - 1, *extremes])
    return array


def places(value):
    """Every container and key within a JSON value."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def altered(members, draw):
    arrays = [name for name in members if name.endswith(".npy")]
    name = draw.choice(["model.json", draw.choice(arrays)]) if arrays else "model.json"
    if name != "model.json":
        return {**members, name: npy_bytes(altered_array(np.load(io.BytesIO(members[name])), draw))}
    contents = json.loads(members[name])
    container, key = draw.choice(list(places(contents)))
    if draw.random() < 0.2:
        del container[key]
    else:
        container[key] = draw.choice(ODD_VALUES)
    return {**members, name: json.dumps(contents).encode()}


def is_usable(path, rows):
    """Use the file uncompiled and then compiled. Loading runs no kernels, so one refusal to load serves for both."""
    usable = True
    for mode in ("never", "always"):
        try:
            model = arffkit.load_model(path)
        except arffkit.ArffkitError:
            return False
        try:
            with compiling(mode):
                model.text(), model.size(), model.predict(rows)
        except arffkit.ArffkitError:
            usable = False
    return usable


def try_altered_files(folder, each=120):
    """How many were used, and how many refused."""
    draw, outcomes = random.Random(1), []
    for source in sorted(FOLDER.glob("*.model")):
        members, rows = members_of(source), new_rows(arffkit.load_model(source))
        for _ in range(each):
            outcomes.append(is_usable(write_members(folder / "altered.model", altered(members, draw)), rows))
    return outcomes.count(True), outcomes.count(False)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(*try_altered_files(Path(sys.argv[1]), *map(int, sys.argv[2:])))
