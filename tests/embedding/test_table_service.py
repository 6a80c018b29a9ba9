"""The table service in docs/table.md. Java's and JavaScript's run with their packages' tests."""

import json

import table_service

import chanfast as cf


def test_it_plays_pays_and_survives_a_restart(tmp_path):
    table_service.check("table.md", tmp_path)


def test_a_player_whose_seat_was_freed_gets_one_again(tmp_path):
    room = cf.Room(cf.Match("online", players=["b2", "lan", "b1"]), bots=["b1", "b2"])
    (tmp_path / "room.json").write_text(json.dumps(room.record()))
    command = table_service.command_for("table.md", tmp_path)
    with table_service.running(command, tmp_path, {}) as connect:
        state = table_service.play(connect("an"), lambda state: len(state["players"]) == 4)
    assert [each["player"] for each in state["players"] if each["stays"]] == ["b2", "lan", "an"]
