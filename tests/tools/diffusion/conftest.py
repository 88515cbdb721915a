import pytest


@pytest.fixture(scope="session")
def tiny_generator(tmp_path_factory):
    from showtable.tools.diffusion import tiny

    return tiny.save_generator(tmp_path_factory.mktemp("generator"))


@pytest.fixture(scope="session")
def tiny_editor(tmp_path_factory):
    from showtable.tools.diffusion import tiny

    return tiny.save_editor(tmp_path_factory.mktemp("editor"))
