"""Running real Weka, for the live tests and the benchmarks. `.ci/install-tools` installs both versions."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

_JARS = Path(__file__).parents[1] / ".weka"
_DEBIAN = Path("/usr/share/java")
_JAVA = [
    "java",
    "--add-opens=java.base/java.lang=ALL-UNNAMED",
    "-Dweka.packageManager.offline=true",
    "-Dfile.encoding=UTF-8",
    "-Duser.timezone=UTC",
    "-Duser.language=en",
]


@dataclass(frozen=True)
class Weka:
    version: str
    jars: tuple[Path, ...]

    @property
    def installed(self):
        return bool(shutil.which("java")) and all(jar.exists() for jar in self.jars)

    def command(self, *words):
        """The command line for a class name, or the path of a Java source file, and its arguments."""
        return [*_JAVA, "-cp", ":".join(map(str, self.jars)), *map(str, words)]

    def run(self, *words):
        """What Weka printed. It exits with 0 on many errors, so silence counts as failure too."""
        done = subprocess.run(self.command(*words), capture_output=True, encoding="utf-8", check=False)
        if done.returncode or not done.stdout.strip():
            raise RuntimeError(f"Weka {self.version} failed: {done.stderr[:2000]}")
        return done.stdout


WEKA = Weka("3.9.7", tuple(_JARS / f"{name}.jar" for name in ("weka", "mtj", "core", "arpack_combined")))
#: The older Weka is the one with LibSVM.
OLD_WEKA = Weka("3.6.14", (_DEBIAN / "weka.jar", _DEBIAN / "libsvm.jar"))
