"""The GM's own habits: aliases, a keymap and a theme, in one TOML file."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic_core import ValidationError

from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.schemas import from_plain
from fudge_rules.engine.text import clean, fold
from fudge_rules.engine.words import Phrase
from fudgetui.decoding import read_file
from fudgetui.store import files
from fudgetui.store.errors import writing

MAX_ALIAS_DEPTH = 10
_ITEMS = 'theme = "NAME", arithmetic = "latest" or "all", [aliases] and [keys]'
_ALIAS_NAME = re.compile(r"[^\W\d_][\w-]{0,29}")


@record
class ConfigFile:
    theme: str | None = None
    arithmetic: Literal["latest", "all"] = "latest"
    aliases: dict[str, str] = field(default_factory=dict)
    keys: dict[str, str | tuple[str, ...]] = field(default_factory=dict)


def _cleaned(table: Mapping[str, str | tuple[str, ...]]) -> dict[str, str]:
    return {
        fold(clean(name)): clean(text if isinstance(text, str) else ",".join(text))
        for name, text in table.items()
    }


@dataclass
class Config:
    # None keeps changes for this run only.
    path: Path | None = None
    aliases: dict[str, str] = field(default_factory=dict)
    # A key, or several with commas, for each action's id. The app checks these, and the theme.
    keys: dict[str, str] = field(default_factory=dict)
    theme: str | None = None
    # Which entries of the log show their arithmetic.
    arithmetic: str = "latest"
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, path: Path, verbs: Collection[str]) -> "Config":
        """Whatever is wrong with the file becomes a warning, and the rest still counts."""
        config = cls(path)
        if not path.exists():
            return config
        import tomllib

        try:
            document = tomllib.loads(_text_of(path))
        except (Malformed, ValueError, RecursionError) as error:
            config.warn(f"it cannot be read, so none of it is used: {error}")
            return config
        file = config._without_bad_items(document)
        config.theme, config.arithmetic = file.theme and clean(file.theme), file.arithmetic
        config.keys = _cleaned(file.keys)
        for name, text in _cleaned(file.aliases).items():
            if fault := alias_fault(name, verbs):
                config.warn(f"an alias is ignored. {fault}")
            else:
                config.aliases[name] = text
        return config

    def _without_bad_items(self, document: dict[str, Any]) -> ConfigFile:
        try:
            return from_plain(ConfigFile, document, forbid_extra=True)
        except ValidationError as invalid:
            for place in dict.fromkeys(error["loc"][:2] for error in invalid.errors()):
                match place:
                    case (str(table), key):
                        del document[table][key]
                        self.warn(f"“{key}” in [{table}] is ignored. Put its value in quotes")
                    case (str(name),):
                        del document[name]
                        self.warn(f"“{name}” is ignored. It may hold {_ITEMS}")
        return from_plain(ConfigFile, document)

    def warn(self, problem: str) -> None:
        self.warnings.append(clean(f"In {self.path}, {problem.rstrip('.')}."))

    def expand(self, line: str, flags: Collection[str]) -> str:
        """An alias stands for the start of a line, and may begin with another."""
        for _ in range(MAX_ALIAS_DEPTH + 1):
            verb = (
                next((t for t in Phrase.of(line).tokens if t.word not in flags), None)
                if self.aliases
                else None
            )
            if verb is None or verb.word not in self.aliases:
                return line
            line = line[: verb.start] + self.aliases[verb.word] + line[verb.end :]
        raise NotAllowed(
            f"That alias goes over {MAX_ALIAS_DEPTH} aliases deep, perhaps in a circle. “alias” lists them."
        )

    def set_alias(self, name: str, text: str | None) -> None:
        """None removes it. The rest of the file, comments too, stays as the GM wrote it."""
        if self.path:
            self._save(self.path, name, text)
        if text is None:
            del self.aliases[name]
        else:
            self.aliases[name] = text

    def _save(self, path: Path, name: str, text: str | None) -> None:
        import tomlkit
        from tomlkit.exceptions import TOMLKitError

        try:
            document = tomlkit.parse(_text_of(path) if path.exists() else "")
        except (TOMLKitError, RecursionError) as error:
            raise NotAllowed(
                f"{path} cannot be read, so it was left alone: {error}. Mend it first."
            ) from error
        aliases = document.setdefault("aliases", tomlkit.table())
        if not isinstance(aliases, dict):
            raise NotAllowed(f"In {path}, “aliases” is not a table. Change it to [aliases] first.")
        for key in [key for key in aliases if fold(key) == name]:
            del aliases[key]
        if text is not None:
            aliases[name] = text
        with writing(f"save {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write(path.resolve(), tomlkit.dumps(document).encode())


def alias_fault(name: str, verbs: Collection[str]) -> str | None:
    if name in verbs:
        return f"“{name}” is a command already. Choose another word."
    return None if _ALIAS_NAME.fullmatch(name) else f"“{name}” is not one word that starts with a letter."


def _text_of(path: Path) -> str:
    try:
        return read_file(path).decode("utf-8-sig")
    except UnicodeError:
        raise Malformed(f"{path.name} is not UTF-8, as TOML has to be. Save it as UTF-8.") from None
