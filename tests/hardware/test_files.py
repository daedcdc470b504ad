import errno
import os

import pytest

from table import files

TEXT = 'name = "Ñandú €"\nnext = 1\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "a").write_bytes(TEXT.replace("\n", newline).encode(encoding))
    assert files.read_text(tmp_path / "a") == TEXT


@pytest.mark.parametrize("text", ["", "{}", "# ó", "# Begoña", "# \xa0\n", "# coding: latin-1\n# “ÁÉÍÓÚ”"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_few_letters_are_not_taken_for_another_encoding(tmp_path, encoding, text):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert files.read_text(tmp_path / "a") == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"x" * 101, "too large"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text"), (bytes(40), "not a text")],
)
def test_what_is_not_a_small_text_file_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "odd").write_bytes(data)
    with pytest.raises(ValueError, match=f"odd: {cause}"):
        files.read_text(tmp_path / "odd", 100)


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    files.write_atomically(tmp_path / "a", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*/a'"):
        files.write_atomically(tmp_path / "a", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


def test_writing_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    files.write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_nearest_finds_a_misspelling_but_does_not_guess_wildly():
    assert files.nearest("LIGTHS", ["sound", "lights"]) == "lights"
    assert files.nearest("zebra", ["sound", "lights"]) is None


def test_the_default_places_follow_xdg(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", "")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert files.default_config() == tmp_path / ".config/arcadia-table/settings.toml"
    assert files.default_data() == tmp_path / "data/arcadia-table"
