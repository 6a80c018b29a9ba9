"""chanfast.h for ctypes. Structs, constants and prototypes are all read from the header itself."""

import ctypes as ct
import json
import re
from pathlib import Path
from types import SimpleNamespace

import chanfast as cf

HEADER = re.sub(r"/\*.*?\*/", "", Path(cf.get_include(), "chanfast.h").read_text(), flags=re.S)
REFERENCE = type(ct.byref(ct.c_int()))
TYPES = {
    "void": None,
    "char": ct.c_char,
    "double": ct.c_double,
    "uint8_t": ct.c_uint8,
    "int32_t": ct.c_int32,
    "uint32_t": ct.c_uint32,
    "int64_t": ct.c_int64,
    "uint64_t": ct.c_uint64,
}


def ctype(spelling):
    if "*" not in spelling:
        return TYPES[spelling]
    return ct.c_char_p if spelling == "const char*" else ct.c_void_p


def declarations(text, separator):
    """The type, name and array length of each field or parameter."""
    parts = [" ".join(part.split()) for part in text.split(separator)]
    pattern = r"(.+) (\w+)(?:\[(\d+)\])?"
    return [re.fullmatch(pattern, part).groups() for part in parts if part not in {"", "void"}]


def read_constants():
    constants = {}
    for body in re.findall(r"enum \{(.*?)\}", HEADER, re.S):
        value = -1
        for name, given in re.findall(r"CHANFAST_(\w+)(?: = (-?\d+))?", body):
            constants[name] = value = int(given) if given else value + 1
    return constants


def read_structs():
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", HEADER, re.S):
        fields = [
            (field, ctype(kind) * int(length) if length else ctype(kind))
            for kind, field, length in declarations(body, ";")
        ]
        TYPES[name] = type(name, (ct.Structure,), {"_fields_": fields})
        yield name.removeprefix("chanfast_"), TYPES[name]


CONSTANTS = read_constants()
C = SimpleNamespace(**CONSTANTS, **dict(read_structs()))
PROTOTYPES = {
    name: (result, declarations(parameters, ","))
    for result, name, parameters in re.findall(r"^(.+) chanfast_(\w+)\(([^)]*)\);", HEADER, re.M)
}


class StatusError(Exception):
    def __init__(self, error):
        super().__init__(error.message.decode())
        self.error = error


def passed(value):
    if isinstance(value, str):
        return value.encode()
    if hasattr(value, "ctypes"):
        return value.ctypes.data
    by_value = value is None or isinstance(value, int | float | bytes | ct.c_void_p | REFERENCE)
    return value if by_value else ct.byref(value)


class Library:
    """The functions whose addresses `find` gives, without their prefix."""

    def __init__(self, find):
        self.raw = {
            name: ct.CFUNCTYPE(ctype(result), *(ctype(kind) for kind, _, _ in parameters))(
                find(f"chanfast_{name}")
            )
            for name, (result, parameters) in PROTOTYPES.items()
        }
        self.handles = []

    def call(self, name, *arguments):
        error = C.error()
        if status := self.raw[name](*map(passed, arguments), ct.byref(error)):
            assert error.status == status
            raise StatusError(error)

    def output_type(self, name, place):
        return PROTOTYPES[name][1][place][0].rstrip("*")

    def get(self, name, *arguments):
        """Call a function whose one output comes last."""
        kind = self.output_type(name, -2)
        out = TYPES.get(kind, ct.c_void_p)()
        self.call(name, *arguments, ct.byref(out) if kind not in TYPES else out)
        if kind not in TYPES:
            self.handles.append((kind.removeprefix("chanfast_"), out))
        return out if isinstance(out, ct.Structure | ct.c_void_p) else out.value

    def items(self, name, *arguments):
        """Call a function that fills a buffer, which gets exactly the room that it asks for."""
        needed = ct.c_int64()
        status = self.raw[name](*map(passed, arguments), None, 0, ct.byref(needed), None)
        assert (status == C.BUFFER_TOO_SMALL) == (needed.value > 0)
        buffer = (TYPES[self.output_type(name, -4)] * needed.value)()
        self.call(name, *arguments, buffer, len(buffer), None)
        return buffer

    def text(self, name, *arguments):
        return self.items(name, *arguments).value.decode()

    def json(self, name, *arguments):
        return json.loads(self.text(name, *arguments))

    def free(self, kind, handle):
        self.handles.remove((kind, handle))
        self.raw[f"{kind}_free"](handle)

    def close(self):
        while self.handles:
            self.free(*self.handles[0])
