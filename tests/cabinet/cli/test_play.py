from tests.daemons import cabinet, environment


def test_a_game_that_cannot_be_loaded_is_explained(start_daemon, tmp_path):
    plug_in = tmp_path / "broken-1.dist-info"
    plug_in.mkdir()
    (plug_in / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (plug_in / "entry_points.txt").write_text("[cabinet.games]\nbroken = no_such_module:GAME\n")
    socket = start_daemon.folder / "control"

    done = cabinet("play", "broken", "--socket", socket, env=environment(PYTHONPATH=tmp_path))

    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "Error: The game broken cannot be loaded" in done.stderr
