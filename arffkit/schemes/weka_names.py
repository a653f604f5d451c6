"""The names of Weka's schemes and of its popular packages', so that one that arffkit lacks is not taken for a typo."""

_NAMES = {
    "classifier": """
        AdaBoostM1 AdditiveRegression ADTree AODE AttributeSelectedClassifier Bagging BayesNet BFTree
        ClassificationViaClustering ClassificationViaRegression ConjunctiveRule CostSensitiveClassifier
        CVParameterSelection Dagging DecisionStump DecisionTable Decorate ExtraTree FilteredClassifier FT FURIA
        GaussianProcesses GridSearch HoeffdingTree HyperPipes IB1 IBk Id3 InputMappedClassifier IsotonicRegression
        IterativeClassifierOptimizer J48 J48graft JRip KStar LADTree LeastMedSq LibLINEAR LibSVM LinearRegression LMT
        Logistic LogitBoost LWL M5P M5Rules MetaCost MultiBoostAB MultiClassClassifier MultiClassClassifierUpdateable
        MultilayerPerceptron MultiScheme NaiveBayes NaiveBayesMultinomial NaiveBayesMultinomialText
        NaiveBayesMultinomialUpdateable NaiveBayesSimple NaiveBayesUpdateable NBTree NNge OneR PaceRegression PART Prism
        RandomCommittee RandomForest RandomizableFilteredClassifier RandomSubSpace RandomTree RBFNetwork
        RegressionByDiscretization REPTree Ridor RotationForest SerializedClassifier SGD SGDText SimpleCart
        SimpleLinearRegression SimpleLogistic SMO SMOreg SPegasos Stacking ThresholdSelector UserClassifier VFI Vote
        VotedPerceptron WeightedInstancesHandlerWrapper Winnow ZeroR
    """,
    "filter": """
        Add AddClassification AddCluster AddExpression AddID AddNoise AddUserFields AddValues AllFilter
        AttributeSelection CartesianProduct Center ChangeDateFormat ClassAssigner ClassBalancer
        ClassConditionalProbabilities ClassOrder ClusterMembership Copy DateToNumeric Discretize FirstOrder
        FixedDictionaryStringToWordVector InterquartileRange KernelFilter MakeIndicator MathExpression
        MergeInfrequentNominalValues MergeManyValues MergeNominalValues MergeTwoValues MultiFilter NominalToBinary
        NominalToString NonSparseToSparse Normalize NumericCleaner NumericToBinary NumericToDate NumericToNominal
        NumericTransform Obfuscate OrdinalToNumeric PartitionedMultiFilter PartitionMembership PKIDiscretize
        PrincipalComponents Randomize RandomProjection RandomSubset Remove RemoveByName RemoveDuplicates RemoveFolds
        RemoveFrequentValues RemoveMisclassified RemovePercentage RemoveRange RemoveType RemoveUseless RemoveWithValues
        RenameAttribute RenameNominalValues RenameRelation Reorder ReplaceMissingValues ReplaceMissingWithUserConstant
        ReplaceWithMissingValue Resample ReservoirSample SMOTE SortLabels SparseToNonSparse SpreadSubsample Standardize
        StratifiedRemoveFolds StringToNominal StringToWordVector SubsetByExpression SwapValues TimeSeriesDelta
        TimeSeriesTranslate Transpose
    """,
    "tokenizer": "AlphabeticTokenizer CharacterNGramTokenizer NGramTokenizer WordTokenizer",
    "kernel": "NormalizedPolyKernel PolyKernel PrecomputedKernelMatrixKernel Puk RBFKernel StringKernel",
    "optimizer": "RegSMO RegSMOImproved",
    "distance": "ChebyshevDistance EuclideanDistance FilteredDistance ManhattanDistance MinkowskiDistance",
    "evaluator": """
        CfsSubsetEval ChiSquaredAttributeEval ClassifierAttributeEval ClassifierSubsetEval ConsistencySubsetEval
        CorrelationAttributeEval GainRatioAttributeEval InfoGainAttributeEval OneRAttributeEval ReliefFAttributeEval
        SVMAttributeEval SymmetricalUncertAttributeEval WrapperSubsetEval
    """,
    "search": "BestFirst ExhaustiveSearch GeneticSearch GreedyStepwise Ranker RankSearch",
    "clusterer": """
        Canopy Cobweb DBSCAN EM FarthestFirst FilteredClusterer HierarchicalClusterer MakeDensityBasedClusterer OPTICS
        SimpleKMeans XMeans
    """,
    "associator": "Apriori FilteredAssociator FPGrowth PredictiveApriori Tertius",
}


def weka_kind(name: str) -> str | None:
    """The kind of Weka's scheme of this last name, in any case, or None."""
    return next((kind for kind, names in _NAMES.items() if name.lower() in names.lower().split()), None)
