import tempfile

import pytest


@pytest.fixture
def scratch(tmp_path_factory, monkeypatch):
    """The server's temporary folder. A test fails if anything is left in it."""
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    yield folder
    assert list(folder.iterdir()) == []
