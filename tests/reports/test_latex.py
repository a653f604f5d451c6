"""Tables as LaTeX."""

import re

from arffkit.reports.columns import Table
from arffkit.reports.latex import latex_pattern, latex_table

HEADING = ["Data set", *(f"Classifier {number}" for number in range(10))]
BODY = [[f"file {row}", *(f"{row}.{column}±0.123" for column in range(10))] for row in range(60)]
LARGE = Table("Scores", [HEADING, ["Kappa", *[""] * 10], *BODY], 1, [["A note."]], ["v is better."], [1])


def test_a_table_too_large_for_a_page_comes_in_parts_that_stand_alone():
    text = latex_table(LARGE)
    parts = text.split(r"\begin{table}")[1:]
    assert len(parts) == 4 and "Scores (part 4 of 4)" in parts[-1]
    assert all("Data set &" in part and "Kappa" in part and "v is better." in part for part in parts)
    assert sorted(re.findall(r"& (\d+\.\d)\$", text)) == sorted(cell[:-6] for row in BODY for cell in row[1:])


def test_a_file_to_which_another_table_was_added_is_not_taken_for_a_result():
    text, pattern = latex_table(LARGE), latex_pattern("Data set &")
    assert re.match(pattern, text)
    assert not re.match(pattern, text + "\\begin{table}\n\\centering\nMy own.\n\\end{table}\n")
