"""The jar as a user has it: alone, outside the checkout. `make java-test` sets the variables."""

import re
import shutil
from pathlib import Path

import pytest
from embedding import table_service
from embedding.manual import ROOT, read_examples, run_example, shell

HERE = Path(__file__).parent
MANUAL = read_examples("java.md")


@pytest.fixture
def folder(tmp_path):
    shutil.copy(ROOT / "build/java/chanfast.jar", tmp_path)
    return tmp_path


def test_with_junit(folder):
    (folder / "unpacked").mkdir()
    output = shell(
        """
        export CLASSPATH=chanfast.jar:classes:$JAVA_TEST_JARS
        $JAVAC -d classes "$HERE"/chanfast/*.java
        $JAVA -Xcheck:jni -Dcheckout="$ROOT" -Djava.io.tmpdir=unpacked \\
            org.junit.platform.console.ConsoleLauncher --scan-classpath classes \\
            --fail-if-no-tests 2>&1
        """,
        folder,
        HERE=HERE,
        ROOT=ROOT,
    )
    # -Xcheck:jni only warns of most mistakes.
    assert not re.search("(?i)warning.*(JNI|native method)", output), output
    assert not list((folder / "unpacked").iterdir())


def test_the_table_service_in_the_manual(folder):
    table_service.check("java.md", folder)


@pytest.mark.parametrize("heading", sorted(MANUAL.keys() - {"Build", "A table service"}))
def test_an_example_in_the_manual(folder, heading):
    assert [language for language, _ in MANUAL[heading]] == ["java", "console"]
    run_example(heading, folder, MANUAL, LC_ALL="C.UTF-8")
