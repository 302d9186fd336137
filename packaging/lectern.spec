# What goes into the application. freeze.py runs this, in an environment where Lectern's wheel is installed.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from freeze import write_icon
from libraries import UNUSED_STANDARD, copied_files, runtime_distributions, standard_modules, top_modules
from notices import write_notices

from engines.text.models import PIPELINES, locate

copied = copied_files(Path(workpath, "bytecode"))
english = PIPELINES["en"]
package = Path(workpath, "pipeline", "__init__.py")  # makes the pipeline a package, which Lectern takes as built in
package.parent.mkdir(parents=True, exist_ok=True)
package.touch()

analysis = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    datas=[
        *collect_data_files("resources"),
        *collect_data_files("engines"),
        (str(package), english.name),
        (str(locate(english)), f"{english.name}/pipeline"),
    ],
    hiddenimports=[*standard_modules(), *collect_submodules("engines")],
    excludes=[*top_modules(copied), *UNUSED_STANDARD],
)
binaries = analysis.binaries
datas = [entry for entry in analysis.datas if "translations" not in Path(entry[0]).parts]
datas += [(place, str(source), "DATA") for place, source in copied.items()]
write_notices(Path(DISTPATH, "licences"), runtime_distributions(), [Path(b[1]) for b in binaries], locate(english))

icon = write_icon(Path(workpath))
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    [("X utf8", None, "OPTION")],  # or, with no locale set, accents in arguments and file names are garbled
    exclude_binaries=True,
    name="lectern",
    icon=icon,
    # One program is both the window and the command line. Windows hides a console that nobody had opened.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, binaries, datas, name="Lectern")
if sys.platform == "darwin":
    BUNDLE(folder, name="Lectern.app", icon=icon, version=version("lectern-workbench"))
