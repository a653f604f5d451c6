# Written by `make generated` from the schemes' declarations. Change those, not this file.
"""The attribute filters as scikit-learn transformers."""

from dataclasses import dataclass
from typing import Any

from arffkit.estimators.transforming import LabelTransformer, TextTransformer, Transformer


@dataclass(kw_only=True, eq=False, repr=False)
class AddCluster(LabelTransformer):
    """Weka's AddCluster. Adds a last attribute with each row's cluster, counted from 1. The class is not an input.

    A column of text is taken as labels, unless it is free text.

    Parameters
    ----------
    clusterer : any clusterer, default=None
        The clusterer. Weka's -W. None is SimpleKMeans.
    ignore : positions from 1, such as 2,5-7,last, default=""
        The attributes that the clusterer does not see. Weka's -I.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.AddCluster"

    clusterer: Any = None
    ignore: str = ""


@dataclass(kw_only=True, eq=False, repr=False)
class AttributeSelection(LabelTransformer):
    """Weka's AttributeSelection. Keeps the attributes that an evaluator and a search select, and then the class.

    A column of text is taken as labels, unless it is free text.

    Parameters
    ----------
    evaluator : any evaluator, default=None
        What gives merits. Its own options are set as evaluator.NAME. Weka's -E. None is CfsSubsetEval.
    search : any search, default=None
        What chooses by them, by default Ranker if they are of single attributes. Its options are set as search.NAME.
        Weka's -S. None is BestFirst.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.supervised.attribute.AttributeSelection"

    evaluator: Any = None
    search: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class Discretize(Transformer):
    """Weka's Discretize. Turns numbers into bins of equal width or equal frequency.

    Parameters
    ----------
    binary : true or false, default=False
        Make an attribute of two bins for each cut. Weka's -D.
    bin_numbers : true or false, default=False
        Label the bins by number, as in B1of4. Weka's -Y.
    equal_frequency : true or false, default=False
        Give the bins about equal weight, not equal width. Weka's -F.
    invert : true or false, default=False
        Change the attributes outside the range. Weka's -V.
    n_bins : a whole number from 1 to 100000, default=10
        The number of bins. Weka's -B.
    bin_weight : a number, default=-1.0
        If above 0, the weight that each bin should have, in place of a number of bins. Weka's -M.
    attributes : positions from 1, such as 2,5-7,last, default="first-last"
        The attributes to change. Weka's -R.
    precision : a whole number from 0 to 300, default=6
        The most decimals in a label. Weka's -precision.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.Discretize"

    binary: bool = False
    bin_numbers: bool = False
    equal_frequency: bool = False
    invert: bool = False
    n_bins: int = 10
    bin_weight: float = -1.0
    attributes: str = "first-last"
    precision: int = 6


@dataclass(kw_only=True, eq=False, repr=False)
class NominalToBinary(LabelTransformer):
    """Weka's NominalToBinary. Replaces a nominal attribute by a 0 or 1 indicator for each label.

    A column of text is taken as labels, unless it is free text.

    Parameters
    ----------
    nominal_output : true or false, default=False
        Make the indicators nominal, with the labels f and t. Weka's -N.
    all_labels : true or false, default=False
        Give each label an indicator even where there are only two. Weka's -A.
    attributes : positions from 1, such as 2,5-7,last, default="first-last"
        The attributes to change. Weka's -R.
    invert : true or false, default=False
        Change the attributes outside the range. Weka's -V.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.NominalToBinary"

    nominal_output: bool = False
    all_labels: bool = False
    attributes: str = "first-last"
    invert: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class NominalToString(Transformer):
    """Weka's NominalToString. Makes nominal attributes strings.

    Parameters
    ----------
    attributes : positions from 1, such as 2,5-7,last, default="last"
        The attributes to change. Weka's -C.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.NominalToString"

    attributes: str = "last"


@dataclass(kw_only=True, eq=False, repr=False)
class Normalize(Transformer):
    """Weka's Normalize. Scales numbers to the range from 0 to 1.

    Parameters
    ----------
    scale : a number, default=1.0
        The width of the output's range. Weka's -S.
    translation : a number, default=0.0
        Where the output's range starts. Weka's -T.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.Normalize"

    scale: float = 1.0
    translation: float = 0.0


@dataclass(kw_only=True, eq=False, repr=False)
class NumericToBinary(Transformer):
    """Weka's NumericToBinary. Makes numbers nominal, with the label 0 for zero and 1 for any other value.

    Parameters
    ----------
    attributes : positions from 1, such as 2,5-7,last, default="first-last"
        The attributes to change. Weka's -R.
    invert : true or false, default=False
        Change the attributes outside the range. Weka's -V.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.NumericToBinary"

    attributes: str = "first-last"
    invert: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class NumericToNominal(Transformer):
    """Weka's NumericToNominal. Makes numbers nominal, with a label for each value.

    Parameters
    ----------
    attributes : positions from 1, such as 2,5-7,last, default="first-last"
        The attributes to change. Weka's -R.
    invert : true or false, default=False
        Change the attributes outside the range. Weka's -V.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.NumericToNominal"

    attributes: str = "first-last"
    invert: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class PrincipalComponents(LabelTransformer):
    """Weka's PrincipalComponents. Replaces the inputs by uncorrelated sums of them, which hold most of their variance.

    A column of text is taken as labels, unless it is free text.

    Parameters
    ----------
    variance : a number above 0 and at most 1, default=0.95
        Keep enough components for this share of the variance. Weka's -R.
    name_terms : a whole number from -1, default=5
        The most columns in a component's name, or -1 for all. Weka's -A.
    n_components : a whole number from -1, default=-1
        The most components, or -1 for no limit. Weka's -M.
    center_only : true or false, default=False
        Only subtract the means, and so use covariances in place of correlations. Weka's -C.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.PrincipalComponents"

    variance: float = 0.95
    name_terms: int = 5
    n_components: int | None = -1
    center_only: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class Remove(Transformer):
    """Weka's Remove. Removes a range of attributes.

    Parameters
    ----------
    invert : true or false, default=False
        Keep the attributes of the range, in its order, and remove the others. Weka's -V.
    attributes : positions from 1, such as 2,5-7,last, default=""
        The attributes to remove. Weka's -R.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.Remove"

    invert: bool = False
    attributes: str = ""


@dataclass(kw_only=True, eq=False, repr=False)
class RemoveUseless(LabelTransformer):
    """Weka's RemoveUseless. Removes attributes that are constant, and nominal ones that differ in nearly every row.

    A column of text is taken as labels, unless it is free text.

    Parameters
    ----------
    max_distinct_percent : a number of at least 0, default=99.0
        The most distinct labels for each 100 known values. Weka's -M.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.RemoveUseless"

    max_distinct_percent: float = 99.0


@dataclass(kw_only=True, eq=False, repr=False)
class Reorder(Transformer):
    """Weka's Reorder. Puts the attributes in a given order, and removes those that it does not name.

    Parameters
    ----------
    attributes : positions from 1, such as 2,5-7,last, default="first-last"
        The attributes in their new order, where 5-3 means 5,4,3. Weka's -R.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.Reorder"

    attributes: str = "first-last"


@dataclass(kw_only=True, eq=False, repr=False)
class ReplaceMissingValues(LabelTransformer):
    """Weka's ReplaceMissingValues. Fills missing values with the mean or the commonest label.

    A column of text is taken as labels, unless it is free text.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.ReplaceMissingValues"


@dataclass(kw_only=True, eq=False, repr=False)
class Standardize(Transformer):
    """Weka's Standardize. Scales numbers to a mean of 0 and a standard deviation of 1.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.Standardize"


@dataclass(kw_only=True, eq=False, repr=False)
class StringToNominal(Transformer):
    """Weka's StringToNominal. Makes strings nominal, with a label for each text.

    Parameters
    ----------
    attributes : positions from 1, such as 2,5-7,last, default="last"
        The attributes to change. Weka's -R.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.StringToNominal"

    attributes: str = "last"


@dataclass(kw_only=True, eq=False, repr=False)
class StringToWordVector(TextTransformer):
    """Weka's StringToWordVector. Turns text into one attribute for each common word.

    X may also be a list or a Series of texts, which gives a sparse matrix. With y, words are chosen by class.

    Parameters
    ----------
    attributes : positions from 1, such as 2,5-7,last, default="first-last"
        The string attributes to convert. Weka's -R.
    invert : true or false, default=False
        Convert the string attributes outside the range. Weka's -V.
    prefix : any text, default=""
        Text to put before each word's name. Weka's -P.
    max_features : a whole number from 1, default=1000
        Words to keep for each class; ties add more. Weka's -W.
    counts : true or false, default=False
        Count each word, where the default is 1 or 0. Weka's -C.
    sublinear_tf : true or false, default=False
        Replace each value x by ln(1 + x). Weka's -T.
    use_idf : true or false, default=False
        Multiply by ln(documents / those with the word). Weka's -I.
    norm : one of none (0), all (1), test (2), default="none"
        Scale each document to the mean length; as in Weka, test acts as all. Weka's -N.
    lowercase : true or false, default=False
        Put the words in lower case. Weka's -L.
    stop_words : a file with one word on each line, default=""
        The words to leave out. Weka's -stopwords-handler.
    min_count : a whole number of 32 bits, default=1
        The fewest occurrences in a class. Weka's -M.
    ignore_class : true or false, default=False
        Choose the words from all rows together. Weka's -O.
    tokenizer : any tokenizer, default=None
        How to cut a text into words. Weka's -tokenizer. None is WordTokenizer.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.unsupervised.attribute.StringToWordVector"

    attributes: str = "first-last"
    invert: bool = False
    prefix: str = ""
    max_features: int = 1000
    counts: bool = False
    sublinear_tf: bool = False
    use_idf: bool = False
    norm: str = "none"
    lowercase: bool = False
    stop_words: str = ""
    min_count: int = 1
    ignore_class: bool = False
    tokenizer: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class SupervisedDiscretize(Transformer):
    """Weka's supervised.Discretize. Turns numbers into bins that separate the classes, by Fayyad and Irani's MDL
    method.

    Parameters
    ----------
    binary : true or false, default=False
        Make an attribute of two bins for each cut. Weka's -D.
    bin_numbers : true or false, default=False
        Label the bins by number, as in B1of4. Weka's -Y.
    better_encoding : true or false, default=False
        Count only the gaps between distinct values as possible cuts. Weka's -E.
    kononenko : true or false, default=False
        Accept cuts by Kononenko's criterion. Weka's -K.
    invert : true or false, default=False
        Change the attributes outside the range. Weka's -V.
    attributes : positions from 1, such as 2,5-7,last, default="first-last"
        The attributes to change. Weka's -R.
    precision : a whole number from 0 to 300, default=6
        The most decimals in a label. Weka's -precision.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.supervised.attribute.Discretize"

    binary: bool = False
    bin_numbers: bool = False
    better_encoding: bool = False
    kononenko: bool = False
    invert: bool = False
    attributes: str = "first-last"
    precision: int = 6


@dataclass(kw_only=True, eq=False, repr=False)
class SupervisedNominalToBinary(LabelTransformer):
    """Weka's supervised.NominalToBinary. Replaces a nominal attribute by indicators, which for a numeric class split
    the labels by their mean class.

    A column of text is taken as labels, unless it is free text.

    Parameters
    ----------
    nominal_output : true or false, default=False
        Make the indicators nominal, with the labels f and t. Weka's -N.
    all_labels : true or false, default=False
        Give each label an indicator even where there are only two. Weka's -A.

    Attributes
    ----------
    n_features_in_, feature_names_in_ : the columns of X.
    filter_ : the arffkit.FittedFilter, which can be saved.
    scheme_ : the Weka scheme.
    """

    _weka_class = "weka.filters.supervised.attribute.NominalToBinary"

    nominal_output: bool = False
    all_labels: bool = False
