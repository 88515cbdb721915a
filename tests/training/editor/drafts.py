import random

from PIL import Image, ImageDraw

from showtable.training.rows import ROWS, RefineRow


def write_drafts(folder, count):
    """A `refine` data set of small bar charts."""
    rng, lines = random.Random(0), []
    for number in range(count):
        values = [rng.randrange(20, 150) for _ in range(3)]
        image = Image.new("RGB", (160, 90), "white")
        for place, value in enumerate(values):
            ImageDraw.Draw(image).rectangle((5, 10 + 25 * place, value, 28 + 25 * place), "teal")
        image.save(folder / f"{number}.png")
        cells = "".join(f"| {name} | {value} |\n" for name, value in zip("ABC", values, strict=True))
        table = f"| Shop | Sales |\n|---|---|\n{cells}"
        row = RefineRow(id=str(number), table=table, image=f"{number}.png", instruction="Lengthen bar A.")
        lines.append(row.model_dump_json())
    (folder / ROWS).write_text("\n".join(lines))
    return folder
