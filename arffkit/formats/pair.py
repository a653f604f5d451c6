"""Writing a training file and its test file together."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, warn
from arffkit.formats.arff.writer import arff_chunks
from arffkit.formats.atomic import FilePath, atomic_file, refuse_to_overwrite
from arffkit.formats.liac import second_reading


def pair_paths(source: FilePath, folder: Path) -> tuple[Path, Path]:
    """NAME_train.arff and NAME_test.arff, for a source called NAME with any extension."""
    path = Path(source)
    name = Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem
    return folder / f"{name}_train.arff", folder / f"{name}_test.arff"


def write_pair(parts: Sequence[Dataset], paths: Sequence[Path], force: bool) -> None:
    """Neither file is replaced until both are written. Without `force`, a file that differs is never replaced."""
    for part, path in zip(parts, paths, strict=True):
        refuse_to_overwrite(path, part.source)
        if path.exists() and not force and not _holds(path, arff_chunks(part)):
            raise DataError(f"{path} exists and differs. Add --force to replace it, or choose another --out-dir.")
    try:
        paths[0].parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DataError(f"{paths[0].parent}: cannot be made: {error.strerror}. Choose another --out-dir.") from error
    with ExitStack() as drafts:
        for part, path in zip(parts, paths, strict=True):
            file = drafts.enter_context(atomic_file(path))
            file.writelines(arff_chunks(part))
            file.flush()
    for difference in filter(None, map(second_reading, paths)):
        warn(difference)


def _holds(path: Path, chunks: Iterable[bytes]) -> bool:
    try:
        with path.open("rb") as file:
            return all(file.read(len(chunk)) == chunk for chunk in chunks) and not file.read(1)
    except OSError:
        return False
