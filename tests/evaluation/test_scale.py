import pytest

import arffkit


def test_rows_on_another_scale_than_the_training_data_are_refused():
    train, test = arffkit.split()
    fitted = arffkit.fit_filter("Standardize", train)
    model = arffkit.train("NaiveBayes", fitted.output)
    assert arffkit.evaluate(model, test=fitted.apply(test)).accuracy > 0.9
    for attempt in (
        lambda: arffkit.evaluate("NaiveBayes", fitted.output, test),
        lambda: arffkit.evaluate("NaiveBayes", train, fitted.apply(test)),
        lambda: arffkit.evaluate(model, test=test),
        lambda: arffkit.predict(model, test),
    ):
        with pytest.raises(arffkit.DataError, match="went through Standardize"):
            attempt()
