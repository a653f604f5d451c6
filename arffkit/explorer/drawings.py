"""What a worker draws for the Visualize tab."""

from functools import partial
from typing import Any

from arffkit.api.boundaries import decision_boundary
from arffkit.dataset.wine import load_wine
from arffkit.explorer.folder import in_one_folder
from arffkit.explorer.pictures import picture
from arffkit.explorer.worker import Work
from arffkit.runtime.compiler import compiling


def boundary(spec: str, arguments: dict[str, Any]) -> str:
    with in_one_folder(arguments) as named:
        return picture(decision_boundary(spec, **named).plot())


@compiling("never")
def _draw_wine(spec: str) -> None:
    picture(decision_boundary(spec, load_wine()).plot())


#: A new worker runs these while it is idle, so that its libraries are loaded before the first job.
BOUNDARY_WARM_UPS: list[Work] = [partial(_draw_wine, spec) for spec in ("svm", "j48")]
