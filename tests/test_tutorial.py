"""The tutorial's commands print what it says they do."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_tutorial(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("BIOPASSAGE_INDEX", str(tmp_path / "index"))
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\$ biopassage (.*)\n((?:[^$`].*\n)+)", page, re.MULTILINE)
    assert len(steps) == page.count("$ biopassage") > 5
    for command, shown in steps:
        arguments = [each for word in shlex.split(command) for each in (Path().glob(word) if "*" in word else [word])]
        status, out, err = cli(*arguments)
        assert status == 0, err
        for line in shown.splitlines():
            assert re.search(".*".join(re.escape(part.strip()) for part in line.split("...")), out), (line, out)
