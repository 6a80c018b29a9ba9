"""The table service in docs/table.md. Java's and JavaScript's run with their packages' tests."""

import table_service


def test_it_plays_pays_and_survives_a_restart(tmp_path):
    table_service.check("table.md", tmp_path)
