"""LibSVM's options, and what follows from them for its machines of both kinds."""

from dataclasses import dataclass

from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.learners.base import Learner
from arffkit.learners.functions.svm.kernel import Kernel
from arffkit.learners.functions.svm.svm_model import scaling_cure
from arffkit.runtime.imports import without
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import DECADES, When, option, switch
from arffkit.schemes.values import Choice, Real, Reals, Whole

_KERNELS = Choice(("linear", "poly", "rbf", "sigmoid"), synonyms=(("polynomial", "poly"), ("radial", "rbf")))
_TYPES = Choice(("C-SVC", "nu-SVC", "epsilon-SVR", "nu-SVR"), codes=("0", "1", "3", "4"))
#: The options that set the margin in each type of machine.
_MARGIN_OPTIONS = {"C-SVC": ("C",), "nu-SVC": ("nu",), "epsilon-SVR": ("C", "epsilon"), "nu-SVR": ("C", "nu")}
#: Each type's counterpart for the other kind of class.
_COUNTERPARTS = {"C-SVC": "epsilon-SVR", "nu-SVC": "nu-SVR", "epsilon-SVR": "C-SVC", "nu-SVR": "nu-SVC"}


def _types_with(name: str) -> When:
    return When("svm_type", tuple(svm_type for svm_type, names in _MARGIN_OPTIONS.items() if name in names))


@dataclass(frozen=True)
class LibSVMOptions(Learner):
    numeric_settings = (("svm_type", "epsilon-SVR"),)
    inert_flags = (("-model", 1), ("-seed", 1))
    unsupported_flags = (("-V", "no filling of missing values, which makes the kernel meaningless"),)

    svm_type: str = option(
        "-S", "C-SVC", _TYPES, "SVC is for a nominal class, and SVR for a numeric one.", synonyms=("SVMType",)
    )
    kernel: str = option("-K", "rbf", _KERNELS, "The kernel.", synonyms=("kernelType",), stops=_KERNELS.names)
    degree: int = option(
        "-D",
        3,
        Whole(least=0),
        "The d of the polynomial kernel (gamma x.y + coef0)^d.",
        needs=When("kernel", ("poly",)),
        stops=tuple(range(1, 11)),
    )
    gamma: float = option(
        "-G",
        0.0,
        Real(least=0),
        "The kernel's scale: higher bends more. 0 is 1 / inputs.",
        needs=When("kernel", ("rbf", "poly", "sigmoid")),
        stops=DECADES,
    )
    coef0: float = option(
        "-R",
        0.0,
        Real(),
        "The constant in the polynomial and sigmoid kernels.",
        needs=When("kernel", ("poly", "sigmoid")),
    )
    nu: float = option(
        "-N",
        0.5,
        Real(above=0, most=1),
        "For nu-SVC and nu-SVR: the least share of support vectors.",
        needs=_types_with("nu"),
    )
    cache_size: float = option(
        "-M", 40.0, Real(above=0), "The least megabytes for kernel values. It changes no result."
    )
    C: float = option(
        "-C",
        1.0,
        Real(above=0),
        "The cost of a row inside the margin: higher fits closer.",
        synonyms=("cost",),
        needs=_types_with("C"),
        stops=DECADES,
    )
    tol: float = option("-E", 0.001, Real(above=0), "The solver's tolerance.")
    epsilon: float = option(
        "-P",
        0.1,
        Real(least=0),
        "For epsilon-SVR: errors up to this cost nothing. Under normalize it is a share of the class's range.",
        synonyms=("loss",),
        needs=_types_with("epsilon"),
        for_class="numeric",
    )
    shrinking: bool = switch("-H", "Let the solver set aside rows that seem settled.", default=True)
    normalize: bool = switch("-Z", "Scale each numeric input, and a numeric class, to [0, 1].")
    class_weight: tuple[float, ...] = option(
        "-W",
        (),
        Reals(Real(above=0)),
        "A factor on C for each class, in the header's order.",
        always=False,
        needs=When("svm_type", ("C-SVC",)),
        for_class="nominal",
    )
    probability: bool = switch(
        "-B",
        "Estimate class probabilities, and predict the most probable.",
        needs=When("svm_type", ("C-SVC", "nu-SVC")),
        for_class="nominal",
    )

    @property
    def regresses(self) -> bool:
        return self.svm_type.endswith("SVR")

    @property
    def uses_nu(self) -> bool:
        return "nu" in _MARGIN_OPTIONS[self.svm_type]

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities(classes=("numeric",) if self.regresses else ("nominal",), uses_weights=False)

    def check_class(self, data: Dataset) -> None:
        target, other = data.class_attribute, _COUNTERPARTS[self.svm_type]
        if target.class_kind == ("nominal" if self.regresses else "numeric"):
            raise DataError(
                f"{data.title}: the class, {target.name!r}, is {target.kind}, and LibSVM's {self.svm_type} needs a "
                f"{self.capabilities.classes[0]} one. Use {other} (-S {_TYPES.weka_text(other)}), with "
                f"{control('--set', {'svm_type': other})}, or choose another class with {control('--class')}."
            )
        super().check_class(data)

    def usual_grid(self) -> dict[str, tuple[float, ...]]:
        margin = {"nu": (0.05, 0.1, 0.25, 0.5)} if self.svm_type == "nu-SVC" else {"C": (0.01, 0.1, 1, 10, 100)}
        shapes: dict[str, dict[str, tuple[float, ...]]] = {"linear": {}, "poly": {"degree": (1, 2, 3, 5, 10)}}
        return {**margin, **shapes.get(self.kernel, {"gamma": (0.01, 0.1, 1, 10, 100)})}

    def words(self, short: bool = False) -> list[str]:
        return super().words(short) + ([] if short else ["-seed", "1"])

    @property
    def gives_probabilities(self) -> bool:
        return self.probability

    def sharing_key(self) -> object:
        return (self.normalize, self.kernel, self.gamma, self.degree, self.coef0)

    def load(self) -> None:
        with without("pandas"):  # scikit-learn would load it, though it is handed only arrays
            import sklearn.svm  # noqa: F401

    def kernel_with(self, gamma: float) -> Kernel:
        return Kernel(self.kernel, gamma, self.degree, self.coef0)

    def overflow(self, header: Dataset, gamma: float) -> DataError:
        cure, kernel = scaling_cure(self.normalize, "svm"), self.kernel_with(gamma)
        if self.svm_type == "nu-SVC":
            cure += " With nu-SVC, a higher nu can help too."
        return DataError(f"{header.title}: the SVM overflowed, with the kernel {kernel.describe()}. {cure}")

    @property
    def cap_warning(self) -> str:
        cure = scaling_cure(self.normalize, "svm")
        return f"LibSVM stopped at its iteration cap before it found the best margin. {cure}"

    def model_text(self, gamma: float, inputs: int, vectors: int) -> str:
        margin = ", ".join(f"{name} = {getattr(self, name):g}" for name in _MARGIN_OPTIONS[self.svm_type])
        return (
            f"LibSVM\n\nType:    {self.svm_type}, {margin}\nKernel:  {self.kernel_with(gamma).describe()}\n"
            f"Inputs:  {inputs}, {'scaled to [0, 1]' if self.normalize else 'not scaled'}\n\n"
            f"Number of support vectors: {vectors}\n"
        )
