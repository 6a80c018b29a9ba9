"""The sprite of faces, and the pictures that cards, hands, views and commands draw with it."""

import colorsys
import json
import random
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree.ElementTree import fromstring, tostring

import pytest
from click.testing import CliRunner
from rounds import SETTINGS, lively_lines, lively_table, play

import chanfast as cf
from chanfast.cli import main

ROOT = Path(__file__).parents[1]
HAND = "2v 2v 3v 3v 3s 3s 4w 4s 5w 5s 6v 6s 7w 7w 9w [5v 5v] [8w 8s]"
WIN = ("score", HAND, "9w", "--source", "own_draw")
SPRITE = fromstring(cf.svg.faces())


def ids(picture):
    return [element.get("id") for element in picture.iterfind(".//*[@id]")]


def references(picture):
    return {use.get("href").removeprefix("#") for use in picture.iterfind(".//{*}use")}


def placed(picture):
    """The faces on show, as x, y and short form, in the order that they were drawn."""
    frames = picture.iterfind("{*}g/{*}svg")
    found = [(int(f.get("x")), int(f.get("y")), f[0].get("href").split("-")[1]) for f in frames]
    return [(x, y, str(cf.Card(int(card)))) for x, y, card in found if card != "back"]


def cards(picture):
    return [card for _, _, card in placed(picture)]


def ringed(picture):
    rings = picture.iterfind("{*}g/{*}rect[@stroke]")
    corners = {(int(ring.get("x")) + 2, int(ring.get("y")) + 2) for ring in rings}
    return [card for x, y, card in placed(picture) if (x, y) in corners]


def words(picture):
    return [text.text for text in picture.iterfind(".//{*}text")]


def drawn(value):
    return fromstring(value._repr_svg_())


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_the_sprite_has_a_symbol_for_each_card_and_the_back():
    symbols = {s.get("id"): s.get("viewBox") for s in SPRITE.iterfind("{*}symbol")}
    assert symbols == {f"card-{name}": "0 0 60 240" for name in [*range(25), "back"]}
    assert len(set(ids(SPRITE))) == len(ids(SPRITE))
    assert all(name.startswith("card-") for name in ids(SPRITE))
    assert references(SPRITE) <= set(ids(SPRITE))


def test_the_sprite_needs_no_style_font_or_other_file():
    tags = {element.tag.rpartition("}")[2] for element in SPRITE.iter()}
    assert tags <= {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle", "ellipse"}
    assert not re.search(r"style=|class=|url\(", cf.svg.faces())


def test_each_card_has_its_own_figure():
    assert len({tostring(symbol[-1]) for symbol in SPRITE.iterfind("{*}symbol")}) == 26


@pytest.mark.parametrize("card", cf.Card, ids=str)
def test_a_face_has_its_characters_and_numeral_and_is_red_only_if_the_card_is(card):
    def is_red(colour):
        hue, _, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour)))
        return saturation > 0.3 and not 25 < hue * 360 < 320

    assert any(map(is_red, re.findall(r'"#([0-9a-f]{6})"', card._repr_svg_()))) == card.is_red
    assert cards(drawn(card)) == [str(card)]

    face = SPRITE.find(f"*[@id='card-{int(card)}']")
    end = [use.get("href").removeprefix("#card-han-") for use in face.find("*[@id]")]
    if card is cf.Card.CHI:
        assert end == ["chi", "chi"]
    else:
        suit = ["van", "vawn", "sach"][card % 3]
        assert end == [suit, str(card.rank)]
        parts = f"suit-{suit}", f"numeral-{card.rank}", f"word-{card.rank}", f"word-{suit}"
        assert {f"card-{part}" for part in parts} <= references(face)


def test_a_hand_is_drawn_in_its_groups_with_the_mat_last():
    picture = drawn(cf.Hand("2v 2v 3v 3w 3s 4w 4s 9w c c 7s 7s 7s [9v 9v 9v 9v] [8w 8s]"))
    row, edge = "", 0
    for x, _, card in placed(picture):
        row, edge = row + (" " if x - edge < 5 else "|") + card, x + 60
    assert row == "|2v 2v|7s 7s|c c|4w 4s|3v 3w 3s|7s|9w|8w 8s|9v 9v 9v 9v"
    assert words(picture) == ["chắn", "cạ", "ba đầu", "què", "mat"]


def test_a_picture_holds_just_what_it_uses_and_shares_no_id_with_another():
    values = [cf.Card("2v"), cf.Card("2w"), cf.Hand(HAND), cf.svg.of_view(cf.Table(seed=1).view(0))]
    pictures = list(map(drawn, values))
    for picture in pictures:
        assert references(picture) == set(ids(picture))
    everything = [name for picture in [*pictures, SPRITE] for name in ids(picture)]
    assert len(set(everything)) == len(everything)


@pytest.mark.parametrize("blind_call", [False, True])
def test_a_view_shows_the_cards_that_it_has_and_no_others(blind_call):
    chance, phases = random.Random(1), set()
    for setting in chance.sample(SETTINGS, 12):
        table = lively_table({**setting, "blind_call": blind_call}, chance)
        for line in lively_lines(table, chance):
            play(table, line)
            view = table.view(chance.choice([None, *range(table.rules.seats)]))
            if view["phase"] in ("open", "discard") and chance.random() > 0.1:
                continue
            phases.add(view["phase"])
            hands = {view["seat"]: view["hand"]} if view["hand"] else {}
            if view.get("shown"):
                hands[table.result.seat if table.result else view["turn"]] = view["shown"]
            mats = [*view["mats"], *(view["mats"][seat] for seat in hands)]
            groups = [*view["doors"], *hands.values(), *(meld for mat in mats for meld in mat)]
            picture = drawn(cf.svg.of_view(view))
            assert Counter(cards(picture)) == Counter(card for group in groups for card in group)
            assert ringed(picture) == ([view["open"]["card"]] if view["open"] else [])
    assert phases == {"open", "discard", "call", "over"}


def test_a_view_is_a_plain_dict_and_is_drawn_the_same_from_json():
    view = cf.Table(seed=1).view(0)
    assert type(view) is dict
    assert cf.svg.of_view(json.loads(json.dumps(view))) == cf.svg.of_view(view)


IN_IPYTHON = """
import json
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.display_formatter.active_types = shell.display_formatter.format_types  # As in a notebook.
shell.run_cell("import chanfast as cf; view = cf.Table(seed=1).view(0)")
values = shell.ev("cf.svg.of_view(view), cf.Card('8v'), view")
print(json.dumps([shell.display_formatter.format(v)[0].get("image/svg+xml") for v in values]))
"""


def test_ipython_draws_pictures_and_its_dicts_are_left_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shown = json.loads(subprocess.check_output([sys.executable, "-c", IN_IPYTHON]))
    assert shown == [cf.svg.of_view(cf.Table(seed=1).view(0)), cf.Card("8v")._repr_svg_(), None]


def test_nothing_is_loaded_for_pictures_until_one_is_drawn():
    program = "import sys, chanfast; chanfast.Table().view(0); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "chanfast._core" in loaded
    assert not {"chanfast.svg", "xml", "IPython"} & set(loaded)


def test_the_manual_s_commands_run_and_draw_its_picture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/pictures.md").read_text("utf-8")
    for command in re.findall(r"^chanfast (.* --picture .*)", page, re.MULTILINE):
        arguments = shlex.split(command)
        assert run(*arguments).stdout == run(*arguments[:-2]).stdout
    first_hand = re.search(r'Hand\("(.*)"\)', (ROOT / "README.md").read_text("utf-8"))[1]
    today = cf.Hand(first_hand)._repr_svg_() + "\n"
    assert Path("hand.svg").read_text("utf-8") == today
    is_current = (ROOT / "docs/hand.svg").read_text("utf-8") == today
    assert is_current, f'run: chanfast hand "{first_hand}" --picture docs/hand.svg'


@pytest.mark.parametrize("hand", [HAND, f"9w {HAND}"], ids=["19", "20"])
def test_a_win_is_drawn_with_its_card_and_score(tmp_path, hand):
    run("score", hand, *WIN[2:], "--picture", tmp_path / "win.svg")
    picture = fromstring((tmp_path / "win.svg").read_bytes())
    assert sorted(cards(picture)) == sorted(re.findall(r"\w+", f"{HAND} 9w"))
    assert ringed(picture) == ["9w"]
    assert words(picture)[-1] == "chì, bạch thủ, 2 tôm = 12"


def test_no_win_is_drawn_as_the_hand_was_given(tmp_path):
    run(*WIN[:-1], "discard", "--picture", tmp_path / "none.svg")
    picture = fromstring((tmp_path / "none.svg").read_bytes())
    assert (len(cards(picture)), ringed(picture), words(picture)[-1]) == (19, [], "No win.")


@pytest.mark.parametrize(
    "name", ['<b id="card-3">hoa</b> & ]]>', "hoa\uffff", "đình làng " * 14 + "xa"]
)
def test_the_name_of_a_house_cuoc_stays_text(tmp_path, name):
    own = {"name": name, "wins_on": "9w", "laid": ["5v"], "points": [20, 17]}
    cf.Rules(pictures={"own": own}).save(tmp_path / "house.toml")
    run(*WIN, "--rules", tmp_path / "house.toml", "--picture", tmp_path / "win.svg")
    picture = fromstring((tmp_path / "win.svg").read_bytes())
    assert name.replace("\uffff", "\ufffd") in " ".join(words(picture))
    assert int(picture.get("viewBox").split()[2]) < 1500


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("hand", HAND, "--picture", "hand.png"), 1, "hand.png: the name of a picture ends in"),
        (("hand", HAND, "--picture", "no/hand.svg"), 1, "hand.svg: No such file"),
        (("hand", "2v", "--picture", "old.svg"), 1, "19 or 20"),
        ((*WIN, "--rules", "old.svg", "--picture", "old.svg"), 1, "old.svg is also an input"),
        (("score", "chì", "--picture", "old.svg"), 2, "a call has no cards"),
    ],
)
def test_a_refused_picture_changes_no_file(tmp_path, monkeypatch, arguments, status, message):
    monkeypatch.chdir(tmp_path)
    Path("old.svg").write_text("seats = 4\n")
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("old.svg", "seats = 4\n")]
