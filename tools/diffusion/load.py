"""From a setting to a generator or an editor. Each provider's SDK is imported only when it is named."""

from pathlib import Path

from showtable.tools.diffusion.function import FunctionPainter, import_function
from showtable.tools.diffusion.roles import EditFunction, Editor, GenerateFunction, Generator, Painter
from showtable.tools.diffusion.spec import Role, split_spec
from showtable.tools.errors import InputError
from showtable.tools.providers import module_of
from showtable.tools.services import TIMEOUT


def load_generator(spec: str | GenerateFunction, *, timeout: float = TIMEOUT) -> Generator:
    """Check the name, the key and the extra now; weights load on first use, once a process."""
    return Generator(_painter(spec, "generator", None, timeout))


def load_editor(
    spec: str | EditFunction, lora: str | Path | None = None, *, timeout: float = TIMEOUT
) -> Editor:
    """As `load_generator`. `lora` is what `showtable train editor` wrote, or a LoRA's .safetensors file."""
    if lora is not None and (callable(spec) or split_spec(spec, "editor")[0] != "diffusers"):
        raise InputError("--editor-lora needs a local editor: --editor diffusers:ID_OR_PATH.")
    return Editor(_painter(spec, "editor", None if lora is None else Path(lora).expanduser(), timeout))


def check_pair(generator: Generator, editor: Editor) -> None:
    """Refuse two local models that do not fit together, before the first is fetched."""
    if len(weights := generator.weights | editor.weights) > 1:
        from showtable.tools.diffusion.room import check_room

        check_room(weights)


def _painter(
    spec: str | GenerateFunction | EditFunction, role: Role, lora: Path | None, timeout: float
) -> Painter:
    if callable(spec):
        return FunctionPainter(spec)
    provider, model, options = split_spec(spec, role)
    if provider == "python":
        if options:
            raise InputError(f"python:{model} takes no options.")
        return FunctionPainter(import_function(model))
    painter: Painter = module_of(provider).painter(model, role, options, lora, timeout)
    return painter
