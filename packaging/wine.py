"""Runs Lectern on a Windows Python under Wine, and sets that up first. For Debian 12, with micromamba on the path.

usage: python packaging/wine.py test [PYTEST OPTIONS]
       python packaging/wine.py build                  writes the installer to dist/
       python packaging/wine.py smoke [SMOKE OPTIONS]  installs that, tries it with no network, and uninstalls it
       python packaging/wine.py python [ARGUMENTS]

All of it lies in build/wine, or in the folder that LECTERN_WINE names.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import archives
from bootstrap import CONSTRAINTS, ROOT, install_system_packages, say

HERE = Path(__file__).resolve().parent
FOLDER = Path(os.environ.get("LECTERN_WINE") or ROOT / "build" / "wine").resolve()
PYTHON, PREFIX = FOLDER / "python", FOLDER / "prefix"
SITE, SYSTEM = PYTHON / "Lib" / "site-packages", PREFIX / "drive_c" / "windows" / "system32"
# That of this Python, whose pip compiles the libraries.
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
STARTUP = HERE / "windows" / "wine_startup.py"
PROGRAMS = {
    "wine": ["wine", "wine64"],
    "x86_64-w64-mingw32-ld": ["binutils-mingw-w64-x86-64"],
    "makensis": ["nsis"],
    "xvfb-run": ["xvfb", "xauth"],
    "xdotool": ["xdotool"],
}
# Later ones want Windows's own icuuc.dll, which Wine 8 lacks.
QT = ["PySide6_Essentials==6.9.3", "shiboken6==6.9.3"]
# What the tested versions leave out, as they were listed on Linux. The later pefile is many times slower.
FURTHER = ["pefile==2023.2.7", "pip", "pywin32-ctypes", "setuptools"]
LEFT_OUT = re.compile(r"#|(pyside6|shiboken6|mypy|ruff|types-|librt|ast_serialize|import-linter|grimp)", re.IGNORECASE)
# Wine's own C++ runtime is barred, so that an application which doesn't bring one fails, as on a new Windows.
RUNTIME = "concrt140,msvcp140,msvcp140_1,msvcp140_2,msvcp140_atomic_wait,vcomp140,vcruntime140,vcruntime140_1"
# Without the manager of drives, looking at a file takes a third of the time.
DISABLED = "mscoree,mshtml,winemenubuilder.exe,mountmgr.sys"
WINE = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": f"ucrtbase=n,b;{RUNTIME}=n;{DISABLED}=",
    "KMP_AFFINITY": "disabled",
    "LC_ALL": "C.UTF-8",
}
# Wine passes its environment on, and these would name Linux's files or libraries.
NOT_PASSED = ("PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV", "SSL_CERT_DIR", "LECTERN_MODELS")


def run(*command: str | Path) -> None:
    if subprocess.run(command, env=os.environ | WINE).returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def install_python() -> None:
    if (PYTHON / "python.exe").exists():
        return
    if not shutil.which("micromamba"):
        sys.exit("The Windows Python comes from conda-forge. Put micromamba on the path, and try again.")
    say(f"Installing Python {VERSION} for Windows in {PYTHON}.")
    source = "--platform", "win-64", "--override-channels", "-c", "conda-forge"
    run("micromamba", "create", "-y", "-q", "-p", PYTHON, *source, f"python={VERSION}")
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # laid out for Linux, and Wine would take it for Lib


def install_wheels(*requirements: str | Path) -> None:
    platform = "--platform", "win_amd64", "--python-version", VERSION, "--only-binary=:all:"
    quiet = "-qq", "--no-warn-conflicts"
    run(sys.executable, "-m", "pip", "install", *quiet, "--no-deps", "-U", "--target", SITE, *platform, *requirements)


def install_libraries() -> None:
    """Only those whose pin has changed since the last run. Lectern's own wheel is made anew each time."""
    stamp = FOLDER / "installed.txt"
    installed = stamp.read_text("utf-8").splitlines() if stamp.exists() else []
    pins = [line for line in CONSTRAINTS.read_text("utf-8").splitlines() if not LEFT_OUT.match(line)]
    wanted = [*pins, *QT, *FURTHER]
    if missing := [pin for pin in wanted if pin not in installed]:
        say(f"Installing {len(missing)} libraries for Windows.")
        for pin in missing:
            for earlier in SITE.glob(f"{pin.partition('==')[0].replace('-', '_')}-*.dist-info"):
                shutil.rmtree(earlier)
        install_wheels(*missing)
        stamp.write_text("\n".join(wanted), "utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "pip", "wheel", "-qq", "--no-deps", "--wheel-dir", scratch, ROOT)
        install_wheels(*Path(scratch).iterdir())
    shutil.copy(STARTUP, SITE / "sitecustomize.py")


def make_prefix() -> None:
    forwarder = SYSTEM / "bcryptprimitives.dll"
    if forwarder.exists():
        return
    say(f"Making a Windows 10 in {PREFIX}.")
    run("xvfb-run", "-a", "sh", "-c", "wineboot -i && wine winecfg -v win10 && wineserver -w")
    shutil.copy(PYTHON / "ucrtbase.dll", SYSTEM)  # Windows 10 has it, and Wine's lacks functions that numpy calls
    # Wheels written in Rust take their random numbers from this library, which Wine 8 lacks.
    exports = FOLDER / "bcryptprimitives.def"
    exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n", "utf-8")
    run("x86_64-w64-mingw32-ld", "-shared", "-e", "0", "-o", forwarder, exports)


def python(*arguments: str) -> int:
    """On a screen of its own. Python under Wine can use only pipes as its standard streams."""
    environment = {name: value for name, value in os.environ.items() if name not in NOT_PASSED} | WINE
    environment["WINEPATH"] = f"{windows_path(PYTHON)};{windows_path(PYTHON / 'Library' / 'bin')}"
    environment["LECTERN_MODELS"] = windows_path(FOLDER / "models")
    environment |= {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
    command = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", "wine", str(PYTHON / "python.exe"), *arguments]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as ran:
        assert ran.stdin and ran.stdout
        ran.stdin.close()
        while output := os.read(ran.stdout.fileno(), 4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return ran.returncode


def lend_models() -> None:
    """Those that Lectern has fetched on Linux, so that they aren't downloaded again."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    fetched = Path(os.environ.get("LECTERN_MODELS") or cache / "Lectern" / "models")
    for name in ("en_core_web_sm", "all-MiniLM-L6-v2"):
        if (fetched / name).is_dir() and not (FOLDER / "models" / name).exists():
            shutil.copytree(fetched / name, FOLDER / "models" / name)


def build() -> int:
    """Freezes under Wine, and packs on Linux, whose makensis writes the same installer."""
    work = FOLDER / "frozen"
    options = "--work", windows_path(work), "--no-pack", "--runtime-hook", windows_path(STARTUP)
    if failure := python("packaging/freeze.py", "cpu", *options):
        return failure
    archives.pack(work / "made" / "Lectern", "windows", "amd64", "cpu")
    return 0


def smoke(*options: str) -> int:
    """In a network namespace of its own, which reaches nothing."""
    installer = archives.archive_path("windows", "amd64", "cpu")
    if not installer.exists():
        sys.exit("There is no installer yet. First run: python packaging/wine.py build")
    run("wineserver", "-w")  # one that is still running would lend its own network
    offline = ["unshare", "--net"] if os.geteuid() == 0 else ["unshare", "--net", "--map-current-user"]
    command = [*offline, sys.executable, str(HERE / "smoke.py"), str(installer), "--wine", *options]
    return subprocess.run(command, env=os.environ | WINE).returncode


def main(arguments: list[str]) -> int:
    action, *rest = arguments or [""]
    if action not in ("test", "build", "smoke", "python") or sys.platform != "linux":
        sys.exit(__doc__)
    missing = [package for program, packages in PROGRAMS.items() if not shutil.which(program) for package in packages]
    install_system_packages(missing)
    install_python()
    make_prefix()
    if action == "smoke":
        return smoke(*rest)
    install_libraries()
    lend_models()
    if action == "build":
        return build()
    return python("-m", "pytest", *rest) if action == "test" else python(*rest)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
