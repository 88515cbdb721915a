"""Image models: generators and editors, hosted or local, each named by one setting."""

from showtable.tools.diffusion.load import check_pair, load_editor, load_generator
from showtable.tools.diffusion.roles import EditFunction, Editor, GenerateFunction, Generator
from showtable.tools.diffusion.spec import PAPER_EDITOR, PAPER_GENERATOR, PAPER_SIZE

__all__ = [
    "PAPER_EDITOR",
    "PAPER_GENERATOR",
    "PAPER_SIZE",
    "EditFunction",
    "Editor",
    "GenerateFunction",
    "Generator",
    "check_pair",
    "load_editor",
    "load_generator",
]
