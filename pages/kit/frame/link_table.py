"""Print the table of link parameters in docs/links.md: `python -m pages.kit.frame.link_table`."""

from pages.kit import choices
from pages.kit.controls import Choice, Control, Several, Slider, resolve
from pages.kit.frame.course import PAGES, address, module
from pages.kit.text import Text

HEADER = "| Page | Name | Control | Values | Default |\n|---|---|---|---|---|"


def link_table() -> str:
    """The shared controls once, then each page's own and those that it changes."""
    shared = choices.common_controls()
    rows = [_row("shared", control, control.default) for control in shared]
    for page in PAGES:
        controls = module(page).CONTROLS
        opening = resolve(page, controls, {})
        rows += [
            _row(f"`/{address(page)}`", control, getattr(opening, control.name))
            for control in controls
            if control not in shared and not control.fixed
        ]
    return "\n".join([HEADER, *rows])


def _row(where: str, control: Control, default: object) -> str:
    t, values = Text("en"), "0, 1"
    if isinstance(control, Slider):
        values = f"{control.low}–{control.high}{control.unit}"
    elif isinstance(control, Choice):
        values = ("any of: " if isinstance(control, Several) else "") + ", ".join(control.options)
    label = t(f"{control.words}.label")
    return f"| {where} | `{control.name}` | {label} | {values} | {control.write(default)} |"


if __name__ == "__main__":
    print(link_table())
