from adjudicator.app import build_id


def test_another_model_is_another_build_and_other_line_ends_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(build_id, "_PACKAGE", tmp_path)
    (tmp_path / "games").mkdir()

    def digest(code, model):
        (tmp_path / "games" / "game.py").write_bytes(code)
        (tmp_path / "games" / "model.npz").write_bytes(model)
        return build_id.digest()

    assert digest(b"pass\n", b"1\n") == digest(b"pass\r\n", b"1\n") != digest(b"pass\n", b"1\r\n")
