"""A user's Cython module, built against the installed package."""

import re
import sys
from pathlib import Path

import pytest
from c_interface import CONSTANTS, HEADER, PROTOTYPES, declarations
from manual import run_example, shell

import chanfast as cf

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it runs shell commands")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cython")
    run_example("Cython", folder, CFLAGS="-O0 -g0")
    return folder


def python(folder, code):
    (folder / "check.py").write_text(code)
    return shell("python check.py", folder)


def test_the_declarations_match_the_header():
    text = Path(cf.__file__).with_name("capi.pxd").read_text()
    functions = re.findall(r"^cdef (.+) chanfast_(\w+)\(([^)]*)\) noexcept nogil", text, re.M)
    assert {name: (out, declarations(given, ",")) for out, name, given in functions} == PROTOTYPES
    assert set(re.findall(r"CHANFAST_(\w+)", text)) == set(CONSTANTS)
    ours = re.findall(r"ctypedef struct (\w+):\n(.*?)\n\n", text, re.S)
    theirs = re.findall(r"typedef struct (\w+) \{(.*?)\}", HEADER, re.S)
    assert [(name, declarations(body, "\n")) for name, body in ours] == [
        (name, declarations(body, ";")) for name, body in theirs
    ]


def test_cython_accepts_the_signature_of_every_function(built):
    uses = "".join(f"assert <void*>capi.chanfast_{name} != NULL\n" for name in PROTOTYPES)
    (built / "every.pyx").write_text(f"from chanfast cimport capi\n{uses}print('found')")
    flags = f"-O0 -g0 -I{cf.get_include()}"
    script = "cythonize -i every.pyx > /dev/null; python -c 'import every'"
    assert shell(script, built, CFLAGS=flags) == "found\n"


def test_a_bad_hand_raises_the_python_error(built):
    code = """
import chanfast, numpy, wins
try:
    wins.count_wins(numpy.full((1, 25), 5, "u1"))
except chanfast.HandError as error:
    print(error.code, error)
"""
    assert python(built, code) == "too_many_copies 5 copies of 2v: the deck has only 4\n"


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ("del functions['chanfast_hand_is_win']", "ImportError"),
        ("functions['chanfast_hand_is_win'] = functions['chanfast_version']", "TypeError"),
    ],
)
def test_another_version_fails_at_import(built, change, refusal):
    code = f"""
from chanfast.capi import __pyx_capi__ as functions
{change}
try:
    import wins
except {refusal} as error:
    print(error)
"""
    assert "chanfast_hand_is_win" in python(built, code)
