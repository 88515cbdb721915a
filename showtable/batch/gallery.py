"""index.html: a batch's pictures on one page, with no script and nothing from the network."""

from collections.abc import Mapping
from pathlib import Path

from showtable.batch.results import read_results
from showtable.tools.files import html_template, write_atomic

GALLERY = "index.html"
STATUSES = "exact", "audited", "flawed", "unchecked", "failed"


def write_gallery(out: Path, counts: Mapping[str, int]) -> None:
    present = {status: counts[status] for status in STATUSES if counts.get(status)}
    page = html_template(Path(__file__).with_suffix(".html")).generate(
        counts={"all": sum(present.values())} | present, results=read_results(out), out=out
    )
    write_atomic(out / GALLERY, (part.encode(errors="replace") for part in page))
