# What goes into the application. freeze.py runs this, in an environment where Lectern's wheel is installed.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from bootstrap import OLDEST_MACOS
from freeze import write_icon
import libraries
from notices import write_notices

from engines.text.models import PIPELINES, locate

copied = libraries.copied_files(Path(workpath, "bytecode"))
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
    hiddenimports=[*libraries.standard_modules(), *collect_submodules("engines"), *collect_submodules("workbench.cli")],
    excludes=[
        *libraries.top_modules(copied),
        *libraries.UNUSED_STANDARD,
        *(name.replace("-", "_") for name in libraries.UNUSED_LIBRARIES),
    ],
    runtime_hooks=sys.argv[1:],
)
binaries = analysis.binaries
if sys.platform == "win32":
    runtime = [(file.name.lower(), str(file), "BINARY") for file in libraries.cpp_runtime()]
    # Windows 10 has the C runtime itself, and Lectern draws nothing with OpenGL.
    dropped = ("ucrtbase.dll", "api-ms-win-", "opengl32sw.dll", *(name for name, _, _ in runtime))
    binaries = [entry for entry in binaries if not Path(entry[0]).name.lower().startswith(dropped)] + runtime
datas = [entry for entry in analysis.datas if "translations" not in Path(entry[0]).parts]
datas += [(place, str(source), "DATA") for place, source in copied.items()]
sources = [Path(entry[1]) for entry in binaries]
write_notices(Path(DISTPATH, "licences"), libraries.shipped_distributions(), sources, locate(english))

icon = write_icon(Path(DISTPATH))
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
    project_type = "org.lectern.project"
    properties = {
        "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
        # With these two, Finder opens a project in Lectern.
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": project_type,
                "UTTypeDescription": "Lectern project",
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": ["lectern"]},
            }
        ],
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Lectern project",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [project_type],
            }
        ],
    }
    BUNDLE(
        folder,
        name="Lectern.app",
        icon=icon,
        version=version("lectern-workbench"),
        bundle_identifier="org.lectern.workbench",
        info_plist=properties,
    )
