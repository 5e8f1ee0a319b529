"""The example in docs/architecture.md, added to a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_new_kind_of_data_takes_four_new_files(tmp_path):
    for package in ("bot", "db", "handlers", "models"):
        shutil.copytree(ROOT / package, tmp_path / package)
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"`(\S+/textbooks\.py)`[^`]*```python\n(.*?)```", page, re.DOTALL))
    assert len(files) == 4
    for name, code in files.items():
        (tmp_path / name).write_text(code)
    (tmp_path / "books.csv").write_text("Course,Days,Time,Textbook\nART 1,MW,9-10am,Clay for All\n")

    def coursebot(*arguments):
        command = [sys.executable, "-m", "bot", "--data", "data", *arguments]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    assert "1 textbook" in coursebot("add", "books.csv")
    assert "1 courses, 1 textbooks" in coursebot("build")
    assert "Clay for All" in coursebot("ask", "/books art1")
    assert "Mon Wed,09:00,10:00" in coursebot("export", "meetings")
