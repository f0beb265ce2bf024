"""The reference names everything that a GM can type."""

import re

from adjudicator.cli import adjudicator
from adjudicator.config import config_file
from adjudicator.kit.documents import Table
from tests.support.paths import ROOT

REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


def test_it_has_every_command_and_option():
    for name, command in adjudicator.commands.items():
        rows = " ".join(re.findall(rf"^\| `{name}[ `].*", REFERENCE, re.M))
        options = {one for parameter in command.params for one in parameter.opts if one[:2] == "--"}
        assert rows, name
        assert not {one for one in options - {"--offline", "--at"} if one not in rows}, name


def test_it_has_every_config_key(tmp_path, monkeypatch):
    keys = set()

    def noted(table, known):
        keys.update(f"{table._path}.{key}" for key in known if table._path)

    monkeypatch.setattr(Table, "only", noted)
    path, forum = tmp_path / "config.toml", 'post = "a"\nauthor = "a"\ntext = "a"\ntime = "a"'
    path.write_text(f"{(ROOT / 'config.toml').read_text('utf-8')}\n[forum]\n{forum}", "utf-8")
    config_file.load(path)
    for form in (config_file._Game, config_file._Board, config_file._Watch, config_file._Reports):
        keys.update(f"{form.__name__[1:].lower()}.{key}" for key in form.__struct_fields__)
    assert {"forum.quote", "network.proxy"} <= keys
    assert "reports.schedule" in keys
    assert not {key for key in keys if f"`{key}`" not in REFERENCE}
