"""The PyInstaller recipe for Linux, Windows and macOS. It builds dist/nqueens-gui/."""

import re
import runpy
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PySide6.QtGui import QImage

HERE = Path(SPECPATH)
ROOT = HERE.parent
UNUSED_MODULES = ["PySide6.QtDBus", "PySide6.QtNetwork", "readline", "setuptools", "ssl", "tkinter"]
UNUSED_MODULES += ["_pytest", "pkg_resources", "pytest"]  # for the tests of our libraries; they need setuptools
UNUSED_MODULES += ["PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL._webp"]
# What students' programs import: the bundle is the only Python that they have.
STUDENT_MODULES = """__future__ abc argparse array bisect collections concurrent.futures contextlib copy cProfile csv
    dataclasses datetime decimal doctest enum fileinput fractions functools getopt heapq itertools json logging math
    multiprocessing numbers operator pathlib pdb pickle platform pprint queue random re shutil statistics string
    subprocess textwrap threading time timeit tracemalloc typing unittest warnings""".split()
# Commands, panels and the modules of each problem are imported by name.
OUR_MODULES = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for file in ROOT.glob("nqueens_gui/**/*.py")
    if file.stem != "__main__"
]
LANGUAGES = "|".join(file.stem for file in ROOT.glob("resources/locale/*.mo"))
UNUSED_FILES = re.compile(
    rf"translations.(?!qtbase_({LANGUAGES})\.qm)"
    r"|Qt6?(Network|Pdf|Qml|Quick|VirtualKeyboard|EglFS)|opengl32sw|gtk3"
    r"|plugins.(generic|egldeviceintegrations|imageformats)|q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|virtualkeyboard)",
    re.IGNORECASE,
)

found = Analysis(
    [ROOT / "nqueens_gui" / "__main__.py"],
    pathex=[ROOT],
    datas=[(ROOT / "resources", "nqueens_gui/resources")],
    hiddenimports=STUDENT_MODULES + OUR_MODULES,
    excludes=UNUSED_MODULES,
)
found.binaries, found.datas = (
    [entry for entry in entries if not UNUSED_FILES.search(entry[0] + entry[1].removeprefix(str(ROOT)))]
    for entries in (found.binaries, found.datas)
)
# On Linux those files brought system libraries along, all of GTK among them.
system = {entry for entry in found.binaries if re.match(r"(/usr)?/lib(?!.*python)", entry[1]) and entry[2] == "BINARY"}
ours = [entry for entry in found.binaries if entry not in system]
needed = {name for _, source, kind in ours if system and kind != "SYMLINK" for name, _ in get_imports(source)}
found.binaries = ours + [entry for entry in system if entry[0] in needed]

icon = str(Path(workpath) / "icon.png")  # PyInstaller turns it into each platform's own format
QImage(str(ROOT / "resources" / "icon.svg")).save(icon)
program = EXE(
    PYZ(found.pure),
    found.scripts,
    name="nqueens-gui",
    exclude_binaries=True,
    icon=icon if sys.platform == "win32" else None,
    # The commands need a console; a double-click on Windows should not show one.
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, found.binaries, found.datas, name="nqueens-gui")

sources = [Path(source) for _, source, kind in found.pure + found.binaries if kind != "SYMLINK"]
runpy.run_path(HERE / "licences.py")["write_licences"](sources, Path(folder.name) / "licences")
