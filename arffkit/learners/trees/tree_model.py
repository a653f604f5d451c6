"""What the models of trees and forests share."""

from dataclasses import dataclass

from arffkit.learners.model import ClassificationModel, ModelSize
from arffkit.learners.trees.engine.fitted_trees import FittedTrees
from arffkit.saving.records import require


@dataclass(frozen=True, eq=False, repr=False)
class TreeModel(ClassificationModel):
    trees: FittedTrees

    def size(self) -> ModelSize:
        return ModelSize(self.trees.count_nodes()[0], "leaves")

    def validate(self) -> None:
        super().validate()
        require(self.trees.header is self.header, "the trees have another header than their model")
