"""nbval ignores images, so it must catch a changed plot by its digest."""

import subprocess
import sys

import nbformat
import notebooks

SOURCE = """
from sudokumath.display import plot, show
figure, axes = plot()
axes.plot([1, 2, {}])
show(figure, caption="A line.", alt="A line.")
"""


def test_nbval_fails_only_the_plot_whose_data_changed(tmp_path):
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": notebooks.KERNEL})
    notebook.cells = [nbformat.v4.new_code_cell(SOURCE.format(3)) for _ in range(2)]
    notebooks.run(notebook)
    notebook.cells[1].source = SOURCE.format(4)
    nbformat.write(notebook, tmp_path / "plots.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in output
    assert "plots.ipynb::Cell 1" in output
