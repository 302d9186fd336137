import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("file", "is_shipped"),
    [
        ("torch/lib/torch_cpu.dll", True),
        ("torch/lib/torch_cpu.lib", False),
        ("thinc/backends/_custom_kernels.cu", True),  # read as thinc is imported
        ("torch/testing/_internal/logging_tensor.py", True),
        ("torch-2.13.0.dist-info/METADATA", True),
        ("torch-2.13.0.dist-info/licenses/third_party/kineto/LICENSE", False),
        ("transformers/models/bert/modeling_bert.py", True),
        ("transformers/models/__pycache__/__init__.cpython-311.pyc", True),
        ("transformers/models/bert_japanese/__init__.py", False),
    ],
)
def test_what_is_never_loaded_is_left_out(libraries, file, is_shipped):
    assert (not libraries.UNUSED_FILES.match(file)) == is_shipped


def test_only_the_notebook_interface_imports_a_library_that_the_application_leaves_out(libraries):
    names = "|".join(name.replace("-", "_") for name in libraries.UNUSED_LIBRARIES)
    sources = [file for package in ("workbench", "widgets", "engines") for file in (ROOT / package).rglob("*.py")]
    importing = [file for file in sources if re.search(rf"(?m)^\s*(import|from) ({names})\b", file.read_text("utf-8"))]
    assert importing and all("notebook" in file.relative_to(ROOT).as_posix() for file in importing)


def test_each_librarys_notices_are_one_file_that_lies_no_deeper(libraries, notices, pipeline, tmp_path):
    torch = [each for each in libraries.shipped_distributions() if each.name == "torch"]
    notices.write_notices(tmp_path / "licences", torch, [], pipeline)
    assert all(file.is_file() for file in (tmp_path / "licences").iterdir())
    assert b"third_party" in (tmp_path / "licences" / "torch.txt").read_bytes()
