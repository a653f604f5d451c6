# The public names. __init__.py reads this list, and takes one name from each line.
from arffkit.api.boundaries import best_pair as best_pair
from arffkit.api.boundaries import decision_boundaries as decision_boundaries
from arffkit.api.boundaries import decision_boundary as decision_boundary
from arffkit.api.evaluation import evaluate as evaluate
from arffkit.api.evaluation import predict as predict
from arffkit.api.evaluation import train as train
from arffkit.api.experiments import Comparison as Comparison
from arffkit.api.experiments import Sweep as Sweep
from arffkit.api.experiments import compare as compare
from arffkit.api.experiments import sweep as sweep
from arffkit.api.filtering import fit_filter as fit_filter
from arffkit.api.results import ClassificationResult as ClassificationResult
from arffkit.api.results import RegressionResult as RegressionResult
from arffkit.api.results import Result as Result
from arffkit.dataset.attribute import Attribute as Attribute
from arffkit.dataset.dataset import Dataset as Dataset
from arffkit.dataset.wine import load_wine as load_wine
from arffkit.errors import ArffkitError as ArffkitError
from arffkit.errors import ArffkitWarning as ArffkitWarning
from arffkit.errors import DataError as DataError
from arffkit.errors import OptionError as OptionError
from arffkit.evaluation.holdout import split as split
from arffkit.filters.fitted import FittedFilter as FittedFilter
from arffkit.formats.arff.reader import read_arff as read_arff
from arffkit.formats.arff.writer import write_arff as write_arff
from arffkit.formats.files import read_data as read_data
from arffkit.formats.files import write_data as write_data
from arffkit.formats.options import ReadOptions as ReadOptions
from arffkit.learners.base import make_learner as make_learner
from arffkit.learners.model import Model as Model
from arffkit.learners.model import load_model as load_model
from arffkit.reports.plots.attributes import plot_attribute as plot_attribute
from arffkit.reports.plots.attributes import plot_attributes as plot_attributes
from arffkit.reports.plots.boundary import plot_boundaries as plot_boundaries
from arffkit.reports.plots.canvas import save_picture as save_picture

__version__: str
