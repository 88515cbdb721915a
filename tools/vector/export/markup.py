"""What the document formats share."""

import html
import io

from PIL import Image

from showtable.tools.vector.scene import Picture, Scene, Text
from showtable.tools.vector.text.shaping import printable


def escape(text: str) -> str:
    """Safe as XML content, or inside an attribute."""
    return html.escape(printable(text))


def picture_file(picture: Picture) -> bytes:
    """A PNG or JPEG. Pixels are encoded only now, since most drafts never become a document."""
    if isinstance(picture.data, bytes):
        return picture.data
    image, file = Image.fromarray(picture.data), io.BytesIO()
    if picture.data[..., 3].min() == 255:
        image.convert("RGB").save(file, "JPEG", quality=92)
    else:
        image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def headline_of(scene: Scene) -> Text | None:
    return next((mark for mark in scene.marks if isinstance(mark, Text) and mark.role == "headline"), None)


def title_of(scene: Scene) -> str:
    headline = headline_of(scene)
    return printable(" ".join(headline.lines)) if headline else "Infographic"
