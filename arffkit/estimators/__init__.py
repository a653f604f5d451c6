# Written by `make generated` from the schemes' declarations. Change those, not this file.
"""arffkit's learners, filters and clusterers as scikit-learn estimators, and Weka's folds as a splitter."""

from arffkit.estimators.classifiers import AdaBoostM1 as AdaBoostM1
from arffkit.estimators.classifiers import AttributeSelectedClassifier as AttributeSelectedClassifier
from arffkit.estimators.classifiers import Bagging as Bagging
from arffkit.estimators.classifiers import BayesNet as BayesNet
from arffkit.estimators.classifiers import CVParameterSelection as CVParameterSelection
from arffkit.estimators.classifiers import ClassificationViaRegression as ClassificationViaRegression
from arffkit.estimators.classifiers import CostSensitiveClassifier as CostSensitiveClassifier
from arffkit.estimators.classifiers import DecisionStump as DecisionStump
from arffkit.estimators.classifiers import FilteredClassifier as FilteredClassifier
from arffkit.estimators.classifiers import IBk as IBk
from arffkit.estimators.classifiers import Id3 as Id3
from arffkit.estimators.classifiers import J48 as J48
from arffkit.estimators.classifiers import JRip as JRip
from arffkit.estimators.classifiers import KStar as KStar
from arffkit.estimators.classifiers import LibLINEAR as LibLINEAR
from arffkit.estimators.classifiers import LibSVM as LibSVM
from arffkit.estimators.classifiers import Logistic as Logistic
from arffkit.estimators.classifiers import LogitBoost as LogitBoost
from arffkit.estimators.classifiers import MultilayerPerceptron as MultilayerPerceptron
from arffkit.estimators.classifiers import NaiveBayes as NaiveBayes
from arffkit.estimators.classifiers import NaiveBayesMultinomial as NaiveBayesMultinomial
from arffkit.estimators.classifiers import NaiveBayesUpdateable as NaiveBayesUpdateable
from arffkit.estimators.classifiers import OneR as OneR
from arffkit.estimators.classifiers import PART as PART
from arffkit.estimators.classifiers import Prism as Prism
from arffkit.estimators.classifiers import REPTree as REPTree
from arffkit.estimators.classifiers import RandomForest as RandomForest
from arffkit.estimators.classifiers import RandomTree as RandomTree
from arffkit.estimators.classifiers import SMO as SMO
from arffkit.estimators.classifiers import Stacking as Stacking
from arffkit.estimators.classifiers import Vote as Vote
from arffkit.estimators.classifiers import ZeroR as ZeroR
from arffkit.estimators.clusterers import EM as EM
from arffkit.estimators.clusterers import HierarchicalClusterer as HierarchicalClusterer
from arffkit.estimators.clusterers import SimpleKMeans as SimpleKMeans
from arffkit.estimators.regressors import AttributeSelectedClassifierRegressor as AttributeSelectedClassifierRegressor
from arffkit.estimators.regressors import BaggingRegressor as BaggingRegressor
from arffkit.estimators.regressors import CVParameterSelectionRegressor as CVParameterSelectionRegressor
from arffkit.estimators.regressors import DecisionStumpRegressor as DecisionStumpRegressor
from arffkit.estimators.regressors import FilteredClassifierRegressor as FilteredClassifierRegressor
from arffkit.estimators.regressors import IBkRegressor as IBkRegressor
from arffkit.estimators.regressors import KStarRegressor as KStarRegressor
from arffkit.estimators.regressors import LibSVMRegressor as LibSVMRegressor
from arffkit.estimators.regressors import LinearRegression as LinearRegression
from arffkit.estimators.regressors import M5P as M5P
from arffkit.estimators.regressors import MultilayerPerceptronRegressor as MultilayerPerceptronRegressor
from arffkit.estimators.regressors import REPTreeRegressor as REPTreeRegressor
from arffkit.estimators.regressors import RandomForestRegressor as RandomForestRegressor
from arffkit.estimators.regressors import RandomTreeRegressor as RandomTreeRegressor
from arffkit.estimators.regressors import SMOreg as SMOreg
from arffkit.estimators.regressors import StackingRegressor as StackingRegressor
from arffkit.estimators.regressors import VoteRegressor as VoteRegressor
from arffkit.estimators.regressors import ZeroRRegressor as ZeroRRegressor
from arffkit.estimators.splitter import WekaFolds as WekaFolds
from arffkit.estimators.transformers import AddCluster as AddCluster
from arffkit.estimators.transformers import AttributeSelection as AttributeSelection
from arffkit.estimators.transformers import Discretize as Discretize
from arffkit.estimators.transformers import NominalToBinary as NominalToBinary
from arffkit.estimators.transformers import NominalToString as NominalToString
from arffkit.estimators.transformers import Normalize as Normalize
from arffkit.estimators.transformers import NumericToBinary as NumericToBinary
from arffkit.estimators.transformers import NumericToNominal as NumericToNominal
from arffkit.estimators.transformers import PrincipalComponents as PrincipalComponents
from arffkit.estimators.transformers import Remove as Remove
from arffkit.estimators.transformers import RemoveUseless as RemoveUseless
from arffkit.estimators.transformers import Reorder as Reorder
from arffkit.estimators.transformers import ReplaceMissingValues as ReplaceMissingValues
from arffkit.estimators.transformers import Standardize as Standardize
from arffkit.estimators.transformers import StringToNominal as StringToNominal
from arffkit.estimators.transformers import StringToWordVector as StringToWordVector
from arffkit.estimators.transformers import SupervisedDiscretize as SupervisedDiscretize
from arffkit.estimators.transformers import SupervisedNominalToBinary as SupervisedNominalToBinary

__all__ = [
    "AdaBoostM1",
    "AttributeSelectedClassifier",
    "Bagging",
    "BayesNet",
    "CVParameterSelection",
    "ClassificationViaRegression",
    "CostSensitiveClassifier",
    "DecisionStump",
    "FilteredClassifier",
    "IBk",
    "Id3",
    "J48",
    "JRip",
    "KStar",
    "LibLINEAR",
    "LibSVM",
    "Logistic",
    "LogitBoost",
    "MultilayerPerceptron",
    "NaiveBayes",
    "NaiveBayesMultinomial",
    "NaiveBayesUpdateable",
    "OneR",
    "PART",
    "Prism",
    "REPTree",
    "RandomForest",
    "RandomTree",
    "SMO",
    "Stacking",
    "Vote",
    "ZeroR",
    "EM",
    "HierarchicalClusterer",
    "SimpleKMeans",
    "AttributeSelectedClassifierRegressor",
    "BaggingRegressor",
    "CVParameterSelectionRegressor",
    "DecisionStumpRegressor",
    "FilteredClassifierRegressor",
    "IBkRegressor",
    "KStarRegressor",
    "LibSVMRegressor",
    "LinearRegression",
    "M5P",
    "MultilayerPerceptronRegressor",
    "REPTreeRegressor",
    "RandomForestRegressor",
    "RandomTreeRegressor",
    "SMOreg",
    "StackingRegressor",
    "VoteRegressor",
    "ZeroRRegressor",
    "WekaFolds",
    "AddCluster",
    "AttributeSelection",
    "Discretize",
    "NominalToBinary",
    "NominalToString",
    "Normalize",
    "NumericToBinary",
    "NumericToNominal",
    "PrincipalComponents",
    "Remove",
    "RemoveUseless",
    "Reorder",
    "ReplaceMissingValues",
    "Standardize",
    "StringToNominal",
    "StringToWordVector",
    "SupervisedDiscretize",
    "SupervisedNominalToBinary",
]
