"""Print the table of link parameters in docs/links.md: `python -m tests.pages.link_table`."""

from pages.course import PAGES, page_named
from pages.kit import choices
from pages.kit.controls import Choice, Several, Slider, Switch
from pages.kit.page import Page, Part
from pages.kit.settings import address

# Some controls appear only with other data or another model.
OTHER_SETTINGS = [{"model": "tree"}, {"data": "curve", "model": "linear"}]


def link_table():
    """The shared parameters once. A page names those that it takes unchanged."""
    shared = _described(Page("", [Part("", choices.common_controls(), list)]), "")
    rows = ["| Page | Parameters, with their range and (default) |", "|---|---|"]
    rows.append(f"| shared | {'; '.join(shared.values())} |")
    for page in map(page_named, PAGES):
        for part in page.parts:
            own = _described(page, part.name)
            cells = [
                f"`{name}`" if shared.get(name) == text else text for name, text in own.items()
            ]
            where = address(page.name) + (
                "" if page.tabs.fixed else f"?{page.selector}={part.name}"
            )
            rows += [f"| `/{where}` | {'; '.join(cells)} |"] if cells else []
    return "\n".join(rows)


def _described(page, part):
    described = {}
    for other in [{}, *OTHER_SETTINGS]:
        settings = page.settings({page.selector: part} | other)
        for control in settings.controls[1:]:
            if not control.fixed and control.name in control.changes(settings, control.default):
                default = control.write(getattr(settings, control.name))
                text = f"`{control.name}` {_values(control)}" + (default and f" ({default})")
                described.setdefault(control.name, text)
    return described


def _values(control):
    if isinstance(control, Slider):
        return f"{control.low}–{control.high}{control.unit}"
    if isinstance(control, Choice):
        return ("any of " if isinstance(control, Several) else "") + ", ".join(control.options)
    return "0, 1" if isinstance(control, Switch) else "text"


if __name__ == "__main__":
    print(link_table())
