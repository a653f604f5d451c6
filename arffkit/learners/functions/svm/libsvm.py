"""LibSVM's options."""

from dataclasses import dataclass

from arffkit.dataset.dataset import Dataset
from arffkit.learners.base import Learner
from arffkit.learners.model import Model
from arffkit.learners.options import Choice, Real, Reals, Whole, option, switch
from arffkit.learners.shared import Shared

_KERNELS = Choice(("linear", "poly", "rbf", "sigmoid"), synonyms=(("polynomial", "poly"), ("radial", "rbf")))


@dataclass(frozen=True)
class LibSVM(Learner):
    """A support vector machine with a kernel, one against one for each pair of classes."""

    weka_class = "weka.classifiers.functions.LibSVM"
    model_module = "arffkit.learners.functions.svm.libsvm_model"
    inert_flags = (("-model", 1), ("-seed", 1))
    unsupported_flags = (("-V", "no filling of missing values, which makes the kernel meaningless"),)

    svm_type: str = option("-S", "C-SVC", Choice(("C-SVC", "nu-SVC")), "Whether C or nu sets the margin.")
    kernel: str = option("-K", "rbf", _KERNELS, "The kernel.")
    degree: int = option("-D", 3, Whole(least=0), "The d of the polynomial kernel (gamma x.y + coef0)^d.")
    gamma: float = option("-G", 0.0, Real(least=0), "The kernel's scale: higher bends more. 0 is 1 / inputs.")
    coef0: float = option("-R", 0.0, Real(), "The constant in the polynomial and sigmoid kernels.")
    nu: float = option("-N", 0.5, Real(above=0, most=1), "For nu-SVC: the least share of support vectors.")
    cache_size: float = option(
        "-M", 40.0, Real(above=0), "The least megabytes for kernel values. It changes no result."
    )
    C: float = option("-C", 1.0, Real(above=0), "The cost of a row inside the margin: higher fits closer.")
    tol: float = option("-E", 0.001, Real(above=0), "The solver's tolerance.")
    epsilon: float = option("-P", 0.1, Real(least=0), "For a numeric class only: it has no effect here.")
    shrinking: bool = switch("-H", "Let the solver set aside rows that seem settled.", default=True)
    normalize: bool = switch("-Z", "Scale each numeric input to [0, 1].")
    class_weight: tuple[float, ...] = option(
        "-W", (), Reals(Real(above=0)), "A factor on C for each class, in the header's order.", always=False
    )
    probability: bool = switch("-B", "Estimate class probabilities, and predict the most probable.")

    def default_grid(self) -> dict[str, tuple[float, ...]]:
        margin = {"C": (0.01, 0.1, 1, 10, 100)} if self.svm_type == "C-SVC" else {"nu": (0.05, 0.1, 0.25, 0.5)}
        shapes: dict[str, dict[str, tuple[float, ...]]] = {"linear": {}, "poly": {"degree": (1, 2, 3, 5, 10)}}
        return {**margin, **shapes.get(self.kernel, {"gamma": (0.01, 0.1, 1, 10, 100)})}

    def idle_options(self) -> dict[str, str]:
        needs = {
            "degree": ("kernel", ("poly",)),
            "gamma": ("kernel", ("rbf", "poly", "sigmoid")),
            "coef0": ("kernel", ("poly", "sigmoid")),
            "nu": ("svm_type", ("nu-SVC",)),
            "C": ("svm_type", ("C-SVC",)),
            "class_weight": ("svm_type", ("C-SVC",)),
        }
        return {name: f"{key}={any_of[0]}" for name, (key, any_of) in needs.items() if getattr(self, key) not in any_of}

    def words(self) -> list[str]:
        return [*super().words(), "-seed", "1"]

    def sharing_key(self) -> object:
        return (self.normalize, self.kernel, self.gamma, self.degree, self.coef0)

    def _fit(self, data: Dataset, shared: Shared) -> Model:
        from arffkit.learners.functions.svm.libsvm_model import LibSVMModel

        return LibSVMModel(self, data, shared)
