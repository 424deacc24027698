"""Runs Windows' Python under Wine, in a virtual environment that holds this clone.

    python packaging/wine.py set-up
    xvfb-run -a python packaging/wine.py python -m pytest tests/cli
    xvfb-run -a python packaging/wine.py nqueens-gui count -n 8

It needs micromamba, and the system packages that `make test-windows` installs.
"""

import os
import re
import select
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Wine's drive Z: is a link to /, and the sdist's builder follows links everywhere but in .venv.
HOME = ROOT / ".venv" / "wine"
BASE, VENV, WHEELS, PREFIX = (HOME / name for name in ("python", "venv", "wheels", "prefix"))
PYTHON_VERSION = "3.11"  # later ones ask WMI about the system, in a way that Wine 8 cannot answer
ICU_VERSION = 78
TEST_PACKAGES = ["pytest", "pytest-qt", "hypothesis", "babel"]
# pip judges a dependency's conditions by the system that it runs on, so it would miss colorama.
INSTALL_PACKAGES = ["hatchling", "editables", "colorama"]
FONTS = Path("/usr/share/fonts/truetype/dejavu")
FONT_FILES = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"]
STAND_IN_FONTS = {"Tahoma": "DejaVu Sans", "Courier New": "DejaVu Sans Mono"}


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


ENVIRONMENT = os.environ | {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEQT_QPA_PLATFORM": "windows:nodirectwrite",  # Wine 8's DirectWrite shows Qt no fonts
    "WINEPATH": ";".join(map(on_drive, (VENV / "Scripts", BASE, BASE / "Library" / "bin"))),
    # Microsoft's C library and our mscms go before Wine's; no dialog offers Mono, Gecko or a debugger.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscms=n,b;mscoree=;mshtml=;winedbg.exe=;winemenubuilder.exe=",
}


def wine(*words):
    """Gives the exit status. Its streams are pipes, since Python cannot use a file that Wine inherits."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["wine", *words], env=ENVIRONMENT, bufsize=0, **pipes) as process:
        process.stdin.close()
        # Wine's services inherit the pipe, and may keep it open long after the program has ended.
        while process.poll() is None or select.select([process.stdout], [], [], 0)[0]:
            if select.select([process.stdout], [], [], 0.2)[0]:
                if not (printed := process.stdout.read(4096)):
                    break
                os.write(1, printed)
    return process.returncode


def step(*words):
    if wine(*words):
        sys.exit(f"This failed under Wine: {' '.join(map(str, words))}")


def set_up():
    if not shutil.which("micromamba"):
        sys.exit("micromamba is needed, to fetch the Windows build of Python.")
    shutil.rmtree(HOME, ignore_errors=True)
    PREFIX.mkdir(parents=True)
    fetch()
    step("winecfg", "-v", "win10")
    supply_fonts()
    step(BASE / "python.exe", "-m", "venv", on_drive(VENV))
    install = ["-m", "pip", "install", "--quiet", "--no-index", "--find-links", on_drive(WHEELS)]
    step(VENV / "Scripts" / "python.exe", *install, "--editable", on_drive(ROOT), *TEST_PACKAGES)
    supply_what_qt_imports()


def fetch():
    """With this system's own clients, which know its way to the network."""
    conda = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge", "--platform", "win-64"]
    subprocess.run([*conda, "--prefix", BASE, f"python={PYTHON_VERSION}", f"icu={ICU_VERSION}"], check=True)
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    pip = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--quiet",
        "--disable-pip-version-check",
        "--dest",
        WHEELS,
    ]
    pip += ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary", ":all:"]
    pip += ["--constraint", ROOT / "packaging" / "constraints.txt"]
    subprocess.run([*pip, *needed, *TEST_PACKAGES, *INSTALL_PACKAGES], check=True)


def supply_fonts():
    for name in FONT_FILES:
        shutil.copy(FONTS / name, PREFIX / "drive_c" / "windows" / "Fonts")
    for missing, stand_in in STAND_IN_FONTS.items():
        step("reg", "add", r"HKCU\Software\Wine\Fonts\Replacements", "/v", missing, "/d", stand_in, "/f")


def supply_what_qt_imports():
    """Windows 10 has ICU and colour profiles. Wine 8 has none of the one, and only part of the other."""
    icu = f"icuuc{ICU_VERSION}"
    forward("icuuc.dll", {name: f"{icu}.{name}_{ICU_VERSION}" for name in imported_by_qt("icuuc.dll")})
    # It returns zero, which to each of these callers means that there is no profile.
    forward("mscms.dll", dict.fromkeys(imported_by_qt("mscms.dll"), "kernel32.IsDebuggerPresent"))


def imported_by_qt(library):
    qt = VENV / "Lib" / "site-packages" / "PySide6"
    files = qt / "Qt6Core.dll", qt / "Qt6Gui.dll", qt / "plugins" / "platforms" / "qwindows.dll"
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "--private-headers", *files], text=True)
    tables = re.findall(rf"DLL Name: {library}\n.*\n((?:.+\n)+)", headers, re.IGNORECASE)
    return sorted({row.split()[-1] for table in tables for row in table.splitlines()})


def forward(library, targets):
    """Builds a library with no code, whose functions are those of other libraries."""
    definition = HOME / f"{library}.def"
    definition.write_text("EXPORTS\n" + "".join(f"{name} = {target}\n" for name, target in targets.items()))
    linker = ["x86_64-w64-mingw32-ld", "--shared", "--entry=0", "--output", BASE / library, definition]
    subprocess.run(linker, check=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["set-up"]:
            set_up()
        case [program, *words]:
            sys.exit(wine(VENV / "Scripts" / f"{program}.exe", *words))
        case _:
            sys.exit(__doc__)
