import codecs
import os
import subprocess
import sys
from collections import Counter

import pytest

from biopassage.errors import InputError
from biopassage.indexer.sources import find_files, read_articles
from tests.indexer.readers.samples import FORMS, jats, many, reader_in


def test_folders_are_walked_in_order_without_hidden_files(tmp_path):
    for name in ["b.xml", "a/z.xml", "a/.hidden.xml", ".git/x.xml", "__MACOSX/y.xml", "c/d/e.xml"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "c/loop").symlink_to(tmp_path)
    found = find_files([tmp_path, tmp_path / "a/.hidden.xml"])
    assert [path.relative_to(tmp_path).as_posix() for path in found] == [
        "a/z.xml",
        "b.xml",
        "c/d/e.xml",
        "a/.hidden.xml",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("figure.png", b"\x89PNG\r\n\x1a\n\0", "binary data"),
        ("genes.csv", "gene,taxon", "it starts with 'gene,taxon'"),
        ("drawing.svg", "<svg/>", "its root element is <svg>"),
    ],
)
def test_another_kind_of_file_is_an_error_only_if_named(tmp_path, name, content, cause):
    read = reader_in(tmp_path)
    assert cause in read(content, name).error
    found = read(content, name, named=False)
    assert (found.errors, len(found.notices)) == ([], 1)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("paper.xml", "", "the file is empty"),
        ("paper.pdf", "<html><article>Sign in</article></html>", "its root element is <html>"),
        ("paper.json", '{"error": "busy"}', "JSON, but not BioC"),
        ("paper.xml", "Too many requests", "it starts with 'Too many requests'"),
        ("paper.xml", "<PubmedArticleSet/>", "it holds no article"),
    ],
)
def test_a_failed_download_is_an_error_even_in_a_folder(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        list(read_articles([tmp_path]))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.xml: no such file"):
        list(read_articles([tmp_path / "absent.xml"]))


@pytest.mark.skipif(sys.platform != "linux", reason="needs pipes and file names of any bytes")
def test_odd_files_in_a_folder_do_no_harm(tmp_path):
    os.mkfifo(tmp_path / "pipe.xml")
    (tmp_path / os.fsdecode(b"caf\xe9.xml")).write_text(jats())
    assert [article.name for article in read_articles([tmp_path])] == ["caf%E9"]


@pytest.mark.parametrize("form", FORMS)
def test_files_read_alike_however_windows_saved_them(tmp_path, form):
    read, text = reader_in(tmp_path), many(form, [1, 2])
    clean = read(text).articles
    assert len(clean) == 2
    for saved in (codecs.BOM_UTF8 + text.encode(), text.encode("utf-16"), "\r\n" + text.replace("\n", "\r\n")):
        assert read(saved).articles == clean


def test_importing_loads_no_reader():
    script = "import sys, biopassage.indexer.sources; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"lxml", "numpy", "tarfile"}.intersection(loaded)


def test_every_public_sample_is_read(public_data):
    files = [path for path in find_files([public_data / "formats"]) if path.suffix != ".pdf"]
    counts = Counter(path.parent.name for path in files for article in read_articles([path]) if article.public_ids)
    assert counts == {"bioc-json": 3, "jats": 11, "pdf": 3, "pubmed": 14, "pubtator": 7}
