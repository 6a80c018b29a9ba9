"""Coverage-guided fuzzing: `fuzz.py TARGET CORPUS_FOLDER [libFuzzer's options]`. See `make fuzz`.

Whatever the bytes, a target may be refused with a ChanError, or a TypeError where it forges types.
Anything else is a finding: another exception, a broken invariant, a sanitizer's report or a hang.
"""

import sys

import atheris

with atheris.instrument_imports(include=["chanfast"]):
    from targets import TARGETS

if __name__ == "__main__":
    target = TARGETS[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
