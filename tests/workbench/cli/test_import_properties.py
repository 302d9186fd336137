import io
import json
from contextlib import redirect_stdout
from html import escape

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from engines.readers.formats import read_documents
from engines.readers.source import Options, Source
from tests.engines.readers import made_files as made
from workbench.cli.app import run
from workbench.operations.library.importing import import_paths
from workbench.operations.work import Work

AWKWARD = [
    *" \t\n\r\"',;|=+-@#*<>&[]\\\xa0\xad\u0301\u200b\u2028\ufeff",
    "\n\n",
    "😀",
    "שלום",
    "CHAPTER I",
    "sea",
    "text",
]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(exclude_categories=["Cc", "Cs", "Cn", "Co"])).map("".join)
worded = st.tuples(texts, texts).map("tide".join)

HOLDERS = {
    "a.txt": "\n\n".join,
    "a.md": "\n\n".join,
    "a.json": lambda parts: json.dumps({"title": parts[0], "sections": [{"heading": p, "text": p} for p in parts]}),
    "a.html": lambda parts: made.html("".join(f"<h2>{p}</h2><p>{p}<br>{p}</p>" for p in map(escape, parts))),
    "a.tei": lambda parts: made.tei("".join(f"<p>{p}<note>{p}</note></p><l>{p}</l>" for p in map(escape, parts))),
    "a.docx": lambda parts: made.docx("".join(made.word_paragraph(escape(part)) for part in parts)),
}


@pytest.mark.parametrize("name", HOLDERS)
@given(parts=st.lists(worded, min_size=1, max_size=4))
@settings(max_examples=25, phases=[Phase.generate])
def test_block_offsets_cut_the_text_that_they_name(tmp_path_factory, name, parts):
    path, content = tmp_path_factory.mktemp("offsets") / name, HOLDERS[name](parts)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    try:
        (document,) = read_documents(Source(path, name, Options(language="en", encoding="utf-8"))).documents
    except ValueError:
        assert name == "a.md"  # all of it was markup, such as <tide>
    else:
        made.check_blocks(document)
        assert name == "a.md" or document.text.count("tide") >= len(parts) - 1


def exported(project, form):
    with redirect_stdout(printed := io.StringIO(newline="")):
        assert run(["documents", str(project), "--format", form]) == 0
    return printed.getvalue()


@pytest.mark.parametrize("form", ["csv", "jsonl"])
@given(
    records=st.lists(
        st.fixed_dictionaries({"title": texts, "text": worded, "keywords": st.lists(texts, max_size=3), "note": texts}),
        min_size=1,
        max_size=4,
    )
)
@example(records=[{"title": "'=1", "text": "'--and so it ended.'", "keywords": [], "note": ""}])
@example(records=[{"title": "-375", "text": "=tide", "keywords": ["'-5"], "note": ""}])
@settings(max_examples=25, phases=[Phase.explicit, Phase.generate])
def test_export_then_import_keeps_texts_keywords_and_metadata(tmp_path_factory, form, records):
    folder = tmp_path_factory.mktemp("round")
    if form == "csv":  # its one documented loss
        records = [record | {"keywords": [k.replace(";", "") for k in record["keywords"]]} for record in records]
    (folder / "given.json").write_text(json.dumps(records))
    import_paths(folder / "a.lectern", [folder / "given.json"], Options(language="en"), Work())
    (folder / f"out.{form}").write_bytes(exported(folder / "a.lectern", form).encode())
    report = import_paths(folder / "b.lectern", [folder / f"out.{form}"], Options(), Work())
    assert (report.added, report.left_out) == (len(records), [])
    assert exported(folder / "b.lectern", "jsonl") == exported(folder / "a.lectern", "jsonl")
