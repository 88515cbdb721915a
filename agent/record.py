"""The record of a run that used a model: its facts as JSON, and one page that needs no other file."""

import io
import json
from functools import partial
from pathlib import Path

from PIL import Image

from showtable.agent.chat import image_url
from showtable.agent.engines.pictures import views
from showtable.agent.figure import Draft, Figure
from showtable.agent.job import Job
from showtable.agent.settings import name_of
from showtable.tools.files import html_template, write_together
from showtable.tools.services import redact

ROLES = ("model", "rewriter", "generator", "editor", "editor_lora", "reward")


def write_record(job: Job, figure: Figure) -> Path:
    assert job.record
    named = {role: value for role in ROLES if (value := getattr(job.settings, role))}
    models = {role: redact(name_of(value)) for role, value in named.items()}
    facts = {"version": 1, "topic": job.topic, "table": job.markdown, "models": models}
    page = html_template(Path(__file__).with_suffix(".html")).render(
        **facts, figure=figure, pages_of=partial(_pages, job)
    )
    facts["figure"] = figure.model_dump(mode="json", exclude={"images"})
    text = json.dumps(facts, indent=2, ensure_ascii=False)
    write_together({job.record / "record.json": text.encode(), job.record / "index.html": page.encode()})
    return job.record / "index.html"


def _pages(job: Job, draft: Draft) -> list[tuple[str, tuple[int, int]]]:
    return [(image_url(view), Image.open(io.BytesIO(view)).size) for view in views(job, draft)]
