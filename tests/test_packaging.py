import subprocess
import sys
import zipfile
from pathlib import Path

import inforce

ROOT = Path(__file__).parent.parent


def test_the_wheel_has_every_file_of_the_package(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    files = (path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {path.relative_to(ROOT / "src").as_posix() for path in files} <= set(wheel.namelist())


def test_importing_the_package_loads_nothing_until_a_name_is_used():
    script = "import sys, inforce; print([name for name in sys.modules if name.startswith('inforce.')])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
    assert [getattr(inforce, name).__name__ for name in inforce.__all__] == inforce.__all__
