"""Opens a design of an earlier version."""

from typing import Any

from showtable.tools.vector.scene.icons import has_icon

SUCCESSORS = {
    "vessels": "columns", "bubbles": "columns", "rose": "columns",
    "pictograms": "bars", "funnel": "bars",
    "gauges": "rings", "arcs": "rings", "waffles": "rings", "filled_icons": "rings",
    "silhouette": "donut", "donuts": "stacked_bars", "medallions": "figures", "orbit": "figures",
}  # fmt: skip
"""Each form of version 1 that has been retired, and the nearest that remains."""


def upgraded(design: dict[str, Any]) -> dict[str, Any]:
    """Version 1 counted columns and groups from 0, drew every row, and had a motif in place of a kit.

    Its forms gave way when they had no room, and its tables may now be read otherwise, so its panels
    are optional.
    """
    if design.get("version") == 2:
        return design
    panels = design.get("panels")
    panels = panels if isinstance(panels, list) and all(isinstance(panel, dict) for panel in panels) else []
    counted = any(isinstance(n, int) for panel in panels for n in _listed(panel, "columns"))
    if design.get("version", 1 if counted or "motif" in design else 2) != 1:
        return {"version": 2, **design}
    icons = [
        icon
        for icon in _listed(design, "icons")
        if isinstance(icon, dict) and has_icon(str(icon.get("icon")))
    ]
    return {name: value for name, value in design.items() if name != "motif"} | {
        "version": 2,
        "shape": {"all": True},
        "panels": [_panel(panel) for panel in panels],
        "story": design.get("story") or "none",
        "icons": icons,
        "kit": None,
    }


def _panel(panel: dict[str, Any]) -> dict[str, Any]:
    columns, groups = (
        [f"#{n + 1}" if isinstance(n, int) else n for n in _listed(panel, key)]
        for key in ("columns", "groups")
    )
    form = SUCCESSORS.get(str(panel.get("form")), panel.get("form"))
    if panel.get("form") == "vessels" and len(columns) > 1 and not panel.get("transpose"):
        form = "grouped_columns"
    return (
        {"table": 0, "transpose": False, "sort": False, "optional": True}
        | panel
        | {"form": form, "columns": columns, "groups": groups}
    )


def _listed(part: dict[str, Any], key: str) -> list[Any]:
    found = part.get(key)
    return found if isinstance(found, list) else []
