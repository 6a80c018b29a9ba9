"""Text files as Windows saves them, atomic output, and the rules file."""

import codecs
import os
import tomllib

import pytest

import chanfast as cf
from chanfast._base.files import atomic_output, decode, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_rules_files_as_windows_saves_them(tmp_path, encoding, newline):
    rules = cf.Rules("san_dinh", ga_points=0)
    path = tmp_path / "luật.toml"
    path.write_text(rules.to_toml(), encoding, newline=newline)
    assert cf.Rules.load(path) == rules


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_character_may_be_split_between_reads(encoding):
    assert "".join(decode(bytes([b]) for b in "chắn 支".encode(encoding))) == "chắn 支"


def test_no_error_handler_is_registered():
    with pytest.raises(LookupError):
        codecs.lookup_error("chanfast.mark")


def test_a_line_that_is_no_text_is_named(tmp_path):
    (tmp_path / "f").write_bytes(b"one\r\nt\xf4m")
    with pytest.raises(cf.FormatError, match="f, line 2"):
        read_text(tmp_path / "f")


def test_a_file_that_is_read_whole_has_a_limit(tmp_path):
    (tmp_path / "f").write_text(("x" * 1023 + "\n") * 1025)
    with pytest.raises(cf.LimitError):
        read_text(tmp_path / "f")


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "out"
    path.write_text("good")

    def write():
        with atomic_output(path) as stream:
            stream.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out", "good")]


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_replaced_file_keeps_its_link_and_its_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    with atomic_output(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@pytest.mark.parametrize("preset", cf.Rules.PRESETS)
def test_a_saved_rules_file_has_every_field(tmp_path, preset):
    rules = cf.Rules(preset)
    rules.save(tmp_path / "r.toml")
    assert tomllib.loads(read_text(tmp_path / "r.toml")) == rules.to_dict() | {
        "format": 1,
        "pictures": {},
    }
    assert cf.Rules.load(tmp_path / "r.toml") == rules


def test_a_rules_file_may_override_a_preset():
    text = 'format = 1\npreset = "san_dinh"\n[points]\nnha_lau = false\n'
    assert cf.Rules.from_toml(text) == cf.Rules("san_dinh", points={"nha_lau": False})


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        ("format = 2\nnew_field = 1", "newer_format", "format 2"),
        ("", "bad_file", "empty"),
        ('format = "1"', "bad_file", "format"),
        ("format = 1\nfine = ", "bad_file", "line 2"),
        ("format = 1\n\nfien = 3", "bad_rules", "line 3: .*fien"),
        ("format = 1\nfine = 2020-01-01", "wrong_type", "line 2: fine"),
        ("[points]\nleo = [5, 2]\ntom = [4, -1]", "bad_rules", "line 3: points.tom"),
        ("fine = " + "9" * 5000, "bad_file", "TOML"),
        ("fine = " + "[" * 5000, "too_large", "nested"),
    ],
    ids=range(9),
)
def test_a_bad_rules_file_names_itself_and_the_place(tmp_path, text, code, place):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(cf.ChanError, match=f"r.toml: .*{place}") as caught:
        cf.Rules.load(tmp_path / "r.toml")
    assert caught.value.code == code
