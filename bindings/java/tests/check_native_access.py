"""The manual's flags for Java 24 and later, which `make check-new-java` puts in $JAVA."""

import re

import pytest
from embedding.manual import ROOT, read_examples, shell

MANUAL = read_examples("java.md")
COMMANDS = re.findall(r"^java (\S+) (.*?) *#", MANUAL["Build"][1][1], re.M)


@pytest.mark.parametrize("place", [0, 1], ids=["class path", "module path"])
def test_the_flag_is_needed_and_is_enough(tmp_path, place):
    (tmp_path / "chanfast.jar").symlink_to(ROOT / "build/java/chanfast.jar")
    (tmp_path / "Wins.java").write_text(MANUAL["Hands, scores and calls"][0][1], encoding="utf-8")
    flag, rest = COMMANDS[place]
    assert "WARNING" in shell(f"$JAVA {rest} 2>&1", tmp_path)
    output = shell(f"$JAVA {flag} {rest} 2>&1", tmp_path)
    assert "WARNING" not in output
    assert "WRONG_CALL -6" in output
