import pytest

from tests.training.editor.drafts import write_drafts


@pytest.fixture(scope="session")
def drafts(tmp_path_factory):
    return write_drafts(tmp_path_factory.mktemp("drafts"), 5)
