import pytest

from tests.playing import Sitting


@pytest.fixture
def config(tmp_path):
    return tmp_path / "config.toml"


def sit(config):
    return Sitting(config.parent / "campaign", config_file=config)


def test_an_alias_is_kept_in_the_config_beside_the_gms_comments(config):
    config.write_text('# my habits\ntheme = "nord"\n')
    with sit(config) as gm:
        assert gm("alias spot = roll party Perception").entry is None
        gm.reopen()
        gm("pc Bob", "secret SPOT vs Good")
        assert gm.journal[2].steps[0].line == "secret roll party Perception vs Good"
        assert gm.offers("spo")[0] == "spot" and gm.offers("spot vs Su") == ["Superb"]
        gm("unalias spot")
        assert gm("spot").entry and gm.journal[3].steps[0].line == "roll Bob Perception"
    assert config.read_text().startswith('# my habits\ntheme = "nord"\n')


def test_an_alias_cannot_hide_a_command_or_go_in_circles(config):
    with sit(config) as gm:
        assert "a command already" in gm.refuses("alias roll = note")
        gm("alias ping = pong", "alias pong = ping")
        assert "circle" in gm.refuses("ping")


def test_a_bad_entry_warns_and_the_rest_still_counts(config):
    config.write_text(
        'colour = 1\n[aliases]\nroll = "note"\nodd = 3\nlater = "advance 1h"\n', encoding="utf-8-sig"
    )
    with sit(config) as gm:
        assert len(gm.table.config.warnings) == 3
        assert gm("later").ok


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
def test_a_config_that_is_not_utf_8_is_named_and_never_guessed_at(config, encoding):
    config.write_text('[aliases]\nmage = "npc Paweł"\n', encoding=encoding)
    with sit(config) as gm:
        assert "Save it as UTF-8" in gm.table.config.warnings[0]
        assert not gm.table.config.aliases and "Save it as UTF-8" in gm.refuses("alias a1 = note")


def test_a_file_that_cannot_be_read_warns_and_is_never_written_over(config):
    config.write_text("[aliases")
    with sit(config) as gm:
        assert "cannot be read" in gm.table.config.warnings[0]
        assert "left alone" in gm.refuses("alias later = advance 1h")
    assert config.read_text() == "[aliases"
