"""LibLINEAR's options."""

from dataclasses import dataclass

from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.learners.base import Learner
from arffkit.learners.model import Model
from arffkit.learners.options import Choice, Real, Reals, Whole, option, switch
from arffkit.learners.shared import Shared

_SOLVERS = (
    "L2R_LR",
    "L2R_L2LOSS_SVC_DUAL",
    "L2R_L2LOSS_SVC",
    "L2R_L1LOSS_SVC_DUAL",
    "MCSVM_CS",
    "L1R_L2LOSS_SVC",
    "L1R_LR",
    "L2R_LR_DUAL",
)


@dataclass(frozen=True)
class LibLINEAR(Learner):
    """A linear support vector machine or logistic regression, one class against the rest."""

    weka_class = "weka.classifiers.functions.LibLINEAR"
    model_module = "arffkit.learners.functions.svm.liblinear_model"

    solver: str = option("-S", _SOLVERS[1], Choice(_SOLVERS), "The penalty and loss; LR is logistic regression.")
    C: float = option("-C", 1.0, Real(above=0), "The cost of a row inside the margin: higher fits closer.")
    tol: float = option("-E", 0.001, Real(above=0), "The solver's tolerance.")
    bias: float = option("-B", 1.0, Real(), "The value of an added constant input; negative for none.")
    normalize: bool = switch("-Z", "Scale each input to [0, 1].")
    class_weight: tuple[float, ...] = option(
        "-W", (), Reals(Real(above=0)), "A factor on C for each class, in the header's order.", always=False
    )
    probability: bool = switch("-P", "Give class probabilities. Only for logistic regression.")
    epsilon: float = option("-L", 0.1, Real(least=0), "For a numeric class only: it has no effect here.")
    max_iter: int = option("-I", 1000, Whole(least=1), "For a numeric class only: as in Weka, the cap stays 1000.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.probability and not self.is_logistic:
            raise OptionError("LibLINEAR: probability (-P) needs logistic regression. Set solver (-S) to 0, 6 or 7.")

    @property
    def is_logistic(self) -> bool:
        return "_LR" in self.solver

    def default_grid(self) -> dict[str, tuple[float, ...]]:
        return {"C": (0.001, 0.01, 0.1, 1, 10, 100)}

    def _fit(self, data: Dataset, shared: Shared) -> Model:
        from arffkit.learners.functions.svm.liblinear_model import LibLINEARModel

        return LibLINEARModel(self, data, shared)
