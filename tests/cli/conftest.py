import pytest
from click.testing import CliRunner

from fudgetui.cli import main


class Shell:
    def __call__(self, *arguments, typing=None, status=0):
        """Run `fudgetui`, which must exit with this status and never with a traceback."""
        result = CliRunner().invoke(main, list(map(str, arguments)), input=typing, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def play(self, campaign, *lines):
        return self("run", campaign, typing="\n".join(lines)).stdout

    def refuses(self, *arguments):
        return self(*arguments, status=1).stderr


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell()
