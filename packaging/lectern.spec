# What goes into the application. freeze.py runs this, in an environment where Lectern's wheel is installed.
import re
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from freeze import write_icon
from notices import runtime_distributions, write_notices

from engines.text.models import PIPELINES, locate

# These keep data or import their own modules by name, and PyInstaller has no hook for them.
WHOLE = "resources engines htmldate py3langid pylatexenc spacy_legacy spacy_loggers trafilatura wordfreq".split()
BY_NAME = ["sqlite_utils", "_tomotopy", "_tomotopy_sse2", "_tomotopy_avx2", "_tomotopy_avx512"]
# GNU Readline is under the GPL, and the rest is never used.
EXCLUDED = ["readline", "tkinter", "_tkinter", "pip", "pytest", "spacy.tests", "thinc.tests", "gensim.test", "PyInstaller"]
UNWANTED_FILES = re.compile(
    r"torch/(test|include|bin/(?!torch_shm_manager))"
    r"|(spacy|thinc|gensim)/tests?/"
    r"|PySide6/Qt/translations/"
    r"|.*(virtualkeyboard|qpdf\.|qvnc\.)"  # the first is under the GPL
)

pipeline = locate(PIPELINES["en"])
package = Path(workpath, "pipeline", "__init__.py")  # makes the pipeline a package, which `locate` takes as built in
package.parent.mkdir(parents=True, exist_ok=True)
package.touch()

datas = [(package, PIPELINES["en"].name), (pipeline, f"{PIPELINES['en'].name}/pipeline")]
for name in WHOLE:
    datas += collect_data_files(name)
# The cache is keyed by libraries' versions, and spaCy and rdflib find their parts through entry points.
for distribution in runtime_distributions():
    datas += copy_metadata(distribution.name)

analysis = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    datas=[(str(source), target) for source, target in datas],
    hiddenimports=[
        *filter(find_spec, BY_NAME),
        *(module for name in WHOLE for module in collect_submodules(name)),
        *collect_submodules("transformers.models.bert"),
    ],
    excludes=EXCLUDED,
    module_collection_mode={"spacy.lang": "pyz+py"},  # stop words are read without importing spaCy
)
for files in (analysis.datas, analysis.binaries):
    files[:] = [entry for entry in files if not UNWANTED_FILES.match(Path(entry[0]).as_posix())]
write_notices(Path(DISTPATH, "licences"), [Path(source) for _, source, _ in analysis.binaries], pipeline)

icon = write_icon(Path(workpath))
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="lectern",
    icon=icon,
    # One program is both the window and the command line. Windows hides a console that nobody had opened.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="Lectern")
if sys.platform == "darwin":
    BUNDLE(folder, name="Lectern.app", icon=icon, bundle_identifier="lectern-workbench", version=version("lectern-workbench"))
