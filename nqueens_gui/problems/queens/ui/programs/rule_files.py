"""Keeps the rule's text beside the settings, with every text that another has replaced."""

from pathlib import Path

from nqueens_gui.export.files import replacing
from nqueens_gui.text.files import decoded
from nqueens_gui.ui.common.settings import settings_folder

RULE_NAME = "rule.py"
_EARLIER = "earlier-rule-"


def rule_file() -> Path:
    return settings_folder() / RULE_NAME


def text_in(file: Path) -> str:
    return decoded(file.read_bytes(), "replace").replace("\r\n", "\n")


def write(file: Path, text: str) -> None:
    with replacing(file) as draft:
        draft.write(text.encode(errors="replace"))


def keep(text: str, last_kept: str | None) -> None:
    """What an editor or another window has written there since is put by first."""
    settings_folder().mkdir(parents=True, exist_ok=True)
    if rule_file().exists() and (found := text_in(rule_file())) != last_kept:
        put_by(found)
    write(rule_file(), text)


def earlier_files() -> dict[int, Path]:
    """By their numbers, the newest first."""
    files = {file.stem.removeprefix(_EARLIER): file for file in settings_folder().glob(f"{_EARLIER}*.py")}
    return dict(sorted(((int(key), file) for key, file in files.items() if key.isdecimal()), reverse=True))


def put_by(text: str) -> None:
    settings_folder().mkdir(parents=True, exist_ok=True)
    files = earlier_files()
    if text not in map(text_in, files.values()):
        write(settings_folder() / f"{_EARLIER}{max(files, default=0) + 1}.py", text)
