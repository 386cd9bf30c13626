"""Print the table of link parameters in docs/links.md: `python -m pages.kit.frame.link_table`."""

from collections.abc import Iterator, Sequence

from pages.kit import choices
from pages.kit.controls import Choice, Control, Several, Slider, Switch, resolve
from pages.course import PAGES, address, module

# Some controls appear only with other data or another model.
OTHER_SETTINGS: list[dict[str, str]] = [{"model": "tree"}, {"data": "curve", "model": "linear"}]


def link_table() -> str:
    """The shared parameters once. A page names those that it takes unchanged."""
    shared = _described(choices.common_controls(), {})
    rows = ["| Page | Parameters, with their range and (default) |", "|---|---|"]
    rows.append(f"| shared | {'; '.join(shared.values())} |")
    for page in PAGES:
        for where, link in views(page):
            own = _described(module(page).CONTROLS, link)
            cells = [
                f"`{name}`" if shared.get(name) == text else text for name, text in own.items()
            ]
            rows += [f"| `{where}` | {'; '.join(cells)} |"] if cells else []
    return "\n".join(rows)


def views(page: str) -> Iterator[tuple[str, dict[str, str]]]:
    """The page, or each of its parts."""
    path, controls = f"/{address(page)}", module(page).CONTROLS
    for control in controls:
        if control.name in ("part", "mode") and isinstance(control, Choice):
            yield from ((f"{path}?{control.name}={o}", {control.name: o}) for o in control.options)
            return
    yield path, {}


def _described(controls: Sequence[Control], link: dict[str, str]) -> dict[str, str]:
    described: dict[str, str] = {}
    for other in [{}, *OTHER_SETTINGS]:
        settings = resolve("", controls, link | other)
        for control in settings.controls:
            if not control.fixed and control.name not in link:
                default = control.write(getattr(settings, control.name))
                text = f"`{control.name}` {_values(control)}" + f" ({default})" * bool(default)
                described.setdefault(control.name, text)
    return described


def _values(control: Control) -> str:
    if isinstance(control, Slider):
        return f"{control.low}–{control.high}{control.unit}"
    if isinstance(control, Choice):
        return ("any of " if isinstance(control, Several) else "") + ", ".join(control.options)
    return "0, 1" if isinstance(control, Switch) else "text"


if __name__ == "__main__":
    print(link_table())
