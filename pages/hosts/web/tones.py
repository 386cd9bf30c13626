"""The colours that stories, charts and blocks name, as CSS variables for light and dark.

The hues are Okabe and Ito's colour-blind-safe set, with three of Paul Tol's to reach ten folds.
"""

TONES = {  # name: (light, dark)
    "ink": ("#1f2933", "#e8edf2"),
    "muted": ("#59677a", "#a3b0c0"),
    "idle": ("#8793a3", "#7c8a9c"),
    "edge": ("#c5ced9", "#465468"),
    "rule": ("#dde3ea", "#333e4c"),
    "panel": ("#f6f8fa", "#19212b"),
    "paper": ("#ffffff", "#10161d"),
    "train": ("#0072b2", "#56b4e9"),
    "validation": ("#e69f00", "#f0b840"),
    "test": ("#d55e00", "#ff8a4c"),
    "good": ("#009e73", "#35c79b"),
    "accent": ("#8a4fbf", "#c09aeb"),
    "fold0": ("#0072b2", "#3d94d6"),
    "fold1": ("#e69f00", "#e69f00"),
    "fold2": ("#009e73", "#1db88c"),
    "fold3": ("#cc79a7", "#dd8fba"),
    "fold4": ("#56b4e9", "#8fd3f7"),
    "fold5": ("#d55e00", "#f07428"),
    "fold6": ("#332288", "#9d8df1"),
    "fold7": ("#999933", "#d9d05b"),
    "fold8": ("#882255", "#d1507f"),
    "fold9": ("#4d5b6b", "#b8c2cc"),
    # For small text, where the tone itself is too pale on white.
    "validation-text": ("#8a5f00", "#f0b840"),
    "test-text": ("#b34a00", "#ff8a4c"),
    "good-text": ("#007554", "#35c79b"),
    "idle-text": ("#59677a", "#a3b0c0"),
}


def variables() -> str:
    """A host chooses with `data-theme` on the root. Without it the device does; paper is light."""
    light, dark = ("".join(f"--{name}:{both[i]};" for name, both in TONES.items()) for i in (0, 1))
    dark += "color-scheme:dark;"
    return (
        f":root{{{light}}}"
        f"@media screen{{:root[data-theme=dark]{{{dark}}}}}"
        f"@media screen and (prefers-color-scheme:dark){{:root:not([data-theme]){{{dark}}}}}"
    )


def colour(tone: str, strength: float = 1) -> str:
    """A tone as a CSS colour. "test/0.4" is the test colour at 40% opacity."""
    name, _, opacity = tone.partition("/")
    percent = round(100 * strength * float(opacity or 1))
    solid = f"var(--{name})"
    return solid if percent == 100 else f"color-mix(in srgb, {solid} {percent}%, transparent)"
