"""What the page may ask. Each answer gets a thread of its own, so a slow one holds up no other."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from pydantic import Field
from starlette.responses import Response

from showtable.app import grid, out, view
from showtable.app.editor import Editor
from showtable.app.messages import suggestions
from showtable.app.store import Place, Saved
from showtable.app.work import Change, Digest, Message, Work
from showtable.tools.errors import InputError
from showtable.tools.vector.export import Format

Answer = dict[str, Any]


class About(Message):
    work: Work


class Trial(About):
    change: Change = Change()


class Edit(Trial):
    page: int = Field(0, ge=0)
    place: Place | None = None
    keep: bool = True
    has_picture: bool = True
    """If the tab has none to lose, a change is made even though nothing can be drawn yet."""


class Rows(About):
    block: int = Field(0, ge=0)
    start: int = Field(0, ge=0)


class Download(About):
    format: Format | Literal["work"]


class Forget(Message):
    id: Digest


def start(editor: Editor, _: Message) -> Answer:
    spec = find_spec("showtable.examples")
    folders = map(Path, spec.submodule_search_locations or () if spec else ())
    files = sorted(file for folder in folders for file in folder.glob("*.md"))
    examples = [Work(table=editor.store.put(file.name, file.read_bytes())) for file in files]
    return {
        "examples": [
            {"title": file.read_text("utf-8").partition("\n")[0].lstrip("# "), "work": work}
            for file, work in zip(files, examples, strict=True)
        ],
        "recent": [
            {"title": saved.title, "work": saved.work, "place": place, "changed": changed}
            for place, saved, changed in editor.store.recent()
        ],
    }


def change(editor: Editor, asked: Edit) -> Answer:
    work = editor.applied(asked.work, asked.change)
    table, name = editor.table(work), editor.store.path(work.table).name
    try:
        work, drawing, dropped = editor.fitted(work, asked.work)
        shown = view.view(table, drawing, asked.page)
    except InputError as refusal:
        if asked.has_picture and not suggestions(str(refusal)):
            raise
        shown, dropped = view.blank(work, str(refusal)), []
    saved = Saved(title=shown.get("words", {}).get("headline", name), work=work)
    place = editor.store.save(saved, asked.place) if asked.keep else asked.place
    return {"work": work, "view": shown | {"name": name}, "place": place, "dropped": dropped}


def choices(editor: Editor, asked: About) -> Answer:
    return view.choices(asked.work, editor.drawn(asked.work))


def thumbnail(editor: Editor, asked: Trial) -> Answer:
    return {"picture": view.data_url(editor.thumbnail(asked.change.applied_to(asked.work)), "jpeg")}


def rows(editor: Editor, asked: Rows) -> Answer:
    return grid.grid(editor.table(asked.work), asked.work, asked.block, asked.start)


def command(editor: Editor, asked: About) -> Answer:
    return out.command(editor, asked.work)


def download(editor: Editor, asked: Download) -> Response:
    if asked.format == "work":
        name, data = out.work_file(editor, asked.work)
    else:
        name, data = out.picture(editor, asked.work, asked.format)
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, headers=disposition, media_type="application/octet-stream")


def forget(editor: Editor, asked: Forget) -> Answer:
    editor.store.forget(asked.id)
    return {}


QUESTIONS = (start, change, choices, thumbnail, rows, command, download, forget)
