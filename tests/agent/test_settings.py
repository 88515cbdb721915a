import pickle

import pytest

from showtable.agent.settings import Settings
from showtable.tools.errors import InputError


def test_arguments_win_over_variables_and_those_over_the_file(tmp_path, monkeypatch):
    config = tmp_path / "showtable.toml"
    config.write_text('seed = 1\nmax-rounds = 1\nstyle = "calm"\n', encoding="utf-8-sig")
    monkeypatch.setenv("SHOWTABLE_SEED", "2")
    monkeypatch.setenv("SHOWTABLE_MAX_ROUNDS", "2")
    settings = Settings(config=config, seed=0)  # an argument counts even when it equals the default
    assert (settings.seed, settings.max_rounds, settings.style) == (0, 2, "calm")


def test_no_file_is_picked_up_and_a_key_is_not_consent(tmp_path, monkeypatch):
    (tmp_path / "showtable.toml").write_text('model = "openai"')
    (tmp_path / ".env").write_text("SHOWTABLE_MODEL=openai")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-somebody-else")
    assert not Settings().uses_model


@pytest.mark.parametrize(
    ("roles", "first", "fallback"),
    [
        ({}, "vector", None),
        ({"model": "openai"}, "vector", None),
        ({"generator": "wan"}, "hybrid", None),
        ({"model": "openai", "generator": "wan", "editor": "wan"}, "diffusion", "hybrid"),
        ({"model": "openai", "image": "x.png", "editor": "wan"}, "diffusion", "vector"),
        ({"model": "openai", "generator": "wan", "editor": "wan", "engine": "diffusion"}, "diffusion", None),
        ({"model": "openai", "preset": "paper"}, "diffusion", None),
    ],
)
def test_auto_follows_the_roles(roles, first, fallback):
    settings = Settings(**roles)
    assert (settings.first_engine, settings.fallback_engine) == (first, fallback)
    assert pickle.loads(pickle.dumps(settings)) == settings


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"engine": "vector", "generator": "wan"}, "would not use --generator"),
        ({"engine": "hybrid", "generator": "wan", "editor": "wan"}, "would not use --editor"),
        ({"rewriter": "openai"}, "would not use --rewriter"),
        ({"rewrite": False}, "--no-rewrite"),
        ({"engine": "hybrid"}, "needs --generator"),
        ({"generator": "wan", "editor": "wan"}, "needs --model"),
        ({"model": "openai", "editor": "wan"}, "needs --generator"),
        ({"engine": "diffusion", "model": "openai", "generator": "wan"}, "needs --editor"),
        ({"preset": "paper", "engine": "vector"}, "diffusion engine"),
        ({"candidates": 3}, "needs --reward"),
        ({"max_rounds": -1}, "max_rounds"),
        ({"size": "99999x99999"}, "limits"),
        ({"colour": "red"}, "colour"),
        ({"config": "absent.toml"}, "Cannot read"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(settings, reason):
    with pytest.raises(InputError, match=reason):
        Settings(**settings)
