import subprocess
import sys

import arffkit


def test_importing_the_package_loads_nothing_else():
    program = "import sys, arffkit; print(*(name for name in sys.modules if name.startswith(('arffkit', 'numpy'))))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["arffkit"]


def test_every_public_name_loads():
    assert [getattr(arffkit, name).__name__ for name in arffkit.__all__] == arffkit.__all__
