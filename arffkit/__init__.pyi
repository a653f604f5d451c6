# The public names. __init__.py reads this list, and takes one name from each line.
from arffkit.dataset.attribute import Attribute as Attribute
from arffkit.dataset.dataset import Dataset as Dataset
from arffkit.dataset.wine import load_wine as load_wine
from arffkit.errors import ArffkitError as ArffkitError
from arffkit.errors import ArffkitWarning as ArffkitWarning
from arffkit.errors import DataError as DataError
from arffkit.errors import OptionError as OptionError
from arffkit.evaluation.boundary import best_pair as best_pair
from arffkit.evaluation.boundary import decision_boundaries as decision_boundaries
from arffkit.evaluation.boundary import decision_boundary as decision_boundary
from arffkit.evaluation.comparison import Comparison as Comparison
from arffkit.evaluation.comparison import compare as compare
from arffkit.evaluation.evaluator import evaluate as evaluate
from arffkit.evaluation.grid_search import Sweep as Sweep
from arffkit.evaluation.grid_search import sweep as sweep
from arffkit.evaluation.holdout import split as split
from arffkit.evaluation.result import Result as Result
from arffkit.formats.arff.reader import read_arff as read_arff
from arffkit.formats.arff.writer import write_arff as write_arff
from arffkit.formats.files import read_data as read_data
from arffkit.formats.files import write_data as write_data
from arffkit.formats.options import ReadOptions as ReadOptions
from arffkit.learners.registry import make_learner as make_learner
from arffkit.reports.plots.attributes import plot_attribute as plot_attribute
from arffkit.reports.plots.attributes import plot_attributes as plot_attributes
from arffkit.reports.plots.boundary import plot_boundaries as plot_boundaries
from arffkit.reports.plots.canvas import save_picture as save_picture

__version__: str
