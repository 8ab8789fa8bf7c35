"""What the tests of this folder share. CTest gives the binary in the variable TUSK."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TUSK = os.path.abspath(os.environ.get("TUSK", "build/tusk"))


def run(*command: str | Path, cwd: Path | None = None, stdin: str = "", status: int = 0) -> str:
    """Gives standard output, or standard error if the command is meant to fail."""
    done = subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8", timeout=300, check=False
    )
    if done.returncode != status:
        raise AssertionError(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stderr + done.stdout if status else done.stdout


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def script(self, source: str | bytes) -> Path:
        path = self.folder / "script.php"
        path.write_bytes(source.encode() if isinstance(source, str) else source)
        return path
