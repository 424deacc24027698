"""Gathers the licence of everything that went into the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT_NOTICE = """\
Qt and PySide6 {version} are copyright The Qt Company Ltd and others, and are used here, unchanged,
under the GNU Lesser General Public License, version 3. They are separate libraries in
_internal/PySide6, and you may replace them. Their source code is at https://download.qt.io/
Qt's text handling uses ICU, under the licence beside this file.
"""


def write_licences(sources: list[Path], folder: Path) -> None:
    for owner, text in (*_of_python(), *_of_packages(sources), *_of_qt(), *_of_system(sources)):
        target = folder / owner
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text, target)
    (folder / "Qt" / "NOTICE.txt").write_text(_QT_NOTICE.format(version=metadata.version("shiboken6")))


def _of_python() -> Iterator[tuple[str, Path]]:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))  # the second on Windows
    yield "Python/LICENSE.txt", next(text for place in places for text in place.glob("LICENSE.txt"))


def _of_packages(sources: list[Path]) -> Iterator[tuple[str, Path]]:
    bundled = set(sources)
    for package in metadata.distributions():
        files = {file: Path(str(file.locate())) for file in package.files or []}
        if package.name == "pyinstaller" or not bundled.isdisjoint(files.values()):  # its loader is in too
            for file, path in files.items():
                if file.parts[0].endswith(".dist-info") and _LICENCE.search(str(file)):
                    yield "/".join((package.name, *file.parts[1:])).replace("/licenses/", "/"), path


def _of_qt() -> Iterator[tuple[str, Path]]:
    """Its wheels carry no licence texts, so they come from the SPDX list."""
    for name in ("LGPL-3.0.txt", "GPL-3.0.txt", "ICU.txt"):
        yield f"Qt/{name}", Path(str(metadata.distribution("spdx").locate_file(f"spdx/data/{name}")))


def _of_system(sources: list[Path]) -> Iterator[tuple[str, Path]]:
    """On Linux the bundle takes in system libraries too. Only Debian's and Ubuntu's can be traced."""
    libraries = [f"*/{source.name}" for source in sources if str(source).startswith(("/lib", "/usr/lib"))]
    if libraries and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True).stdout
        for package in set(re.findall(r"^[\w.+-]+(?=:)", owners, re.MULTILINE)):
            for text in Path("/usr/share/doc", package).glob("copyright"):
                yield f"system/{package}.txt", text
