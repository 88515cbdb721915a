"""The base of every part of a Design: fields are optional, and one function lays a patch over it."""

from typing import Any, Self

from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer


class Part(BaseModel, extra="forbid", frozen=True):
    """A field that was never set is left to the rules, and stays unset when saved."""

    @model_serializer(mode="wrap")
    def _only_what_was_set(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return type would replace the fields in the JSON schema.
        given = self.model_fields_set
        return {name: value for name, value in dump(self).items() if name in given} if given else {}

    def __deepcopy__(self, memo: object = None) -> Self:
        """It never changes, and Pydantic would copy each default that is a Part for every new model."""
        return self

    def patched(self, patch: Self) -> Self:
        """The patch's fields win. Parts are merged, as are entries about the same thing in a list."""
        changes = {
            name: _merged(getattr(self, name), getattr(patch, name)) for name in patch.model_fields_set
        }
        return self.model_copy(update=changes)


class Entry(Part):
    """A part that is about whatever its first field names."""

    @property
    def about(self) -> object:
        name = getattr(self, next(iter(type(self).model_fields)))
        return name.casefold() if isinstance(name, str) else name


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, Part) and isinstance(new, type(old)):
        return old.patched(new)
    if old and new and isinstance(new, list) and isinstance(new[0], Entry):  # an empty list clears
        entries = {entry.about: entry for entry in old}
        return list(
            (entries | {entry.about: _merged(entries.get(entry.about), entry) for entry in new}).values()
        )
    return new
