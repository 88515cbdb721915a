"""Fetching a model through the Hub's real client: what is said first, and what happens when it fails."""

import shutil
import uuid
from pathlib import Path
from types import SimpleNamespace

import pytest

from showtable.tools.diffusion import load_editor, load_generator
from showtable.tools.diffusion.spec import split_spec
from showtable.tools.errors import ShowTableError

pytestmark = pytest.mark.torch


@pytest.fixture
def hub(tiny_generator, tmp_path, monkeypatch):
    from tests.fakes.hub import serving

    with serving(Path(split_spec(tiny_generator, "generator")[1]), tmp_path, monkeypatch) as fake:
        yield fake


def new_spec():
    return f"diffusers:tiny/{uuid.uuid4().hex},steps=2,side=64"


def paint():
    return load_generator(new_spec()).generate("A chart", (64, 64), 0)


def have_memory(monkeypatch, size):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=size))
    monkeypatch.setattr("psutil.swap_memory", lambda: SimpleNamespace(total=0))


def test_the_sizes_are_stated_before_any_weights_are_fetched(hub, caplog):
    hub.drops = True
    with pytest.raises(ShowTableError):
        paint()
    assert "GB to download" in caplog.messages[0]


def test_a_model_too_large_for_the_disk_is_not_fetched(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=1000))
    with pytest.raises(ShowTableError, match=r"download of .* free.*HF_HOME"):
        paint()
    assert not hub.fetched


def test_two_models_must_fit_in_memory_together_at_their_loaded_size(hub, monkeypatch):
    from showtable.tools.diffusion import check_pair

    on_disk = sum(len(data) for name, data in hub.files.items() if name.endswith(".safetensors"))
    have_memory(monkeypatch, 0.6 * on_disk)  # they are stored in float32
    with pytest.raises(ShowTableError, match=r"of memory.*smaller model"):
        check_pair(load_generator(new_spec()), load_editor(new_spec()))
    assert not hub.fetched
    assert paint()


def test_a_folder_too_large_for_memory_is_not_loaded(tiny_generator, monkeypatch):
    monkeypatch.setattr("showtable.tools.diffusion.local._loaded", {})
    have_memory(monkeypatch, 1000)
    with pytest.raises(ShowTableError, match="of memory"):
        load_generator(tiny_generator).generate("A chart", (64, 64), 0)


def test_a_dropped_download_is_one_line_wherever_a_model_is_fetched(hub, monkeypatch, tmp_path):
    from showtable.bench import download
    from showtable.tools.checkpoints import pretrained

    hub.drops = True
    hub.files |= {name.removeprefix("text_encoder/"): data for name, data in hub.files.items()}
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    download.head_path().parent.mkdir()
    download.head_path().touch()
    for fetch in (paint, lambda: pretrained("AutoModel", "tiny/encoder"), download.download_aesthetic):
        with pytest.raises(ShowTableError, match=r"^Cannot [^\n]*$"):
            fetch()
