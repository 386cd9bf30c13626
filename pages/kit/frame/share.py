"""Share a view: as a link, a QR code or a file that plays offline."""

from collections.abc import Callable
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

from evalcore.network import is_loopback, local_network_address
from pages.kit.controls import Settings
from pages.kit.frame.course import address
from pages.kit.frame.page import RESTRICTIONS, restricted
from pages.kit.frame.site import site_address


def open_share_dialog(
    settings: Settings, step: int | None = None, offline: Callable[[], str] | None = None
) -> None:
    st.dialog(settings.t("share.title"), width="medium")(_dialog)(settings, step, offline)


def address_for_class(visited: str, listening_on: str) -> str | None:
    """The address that other devices can reach, or None if there is none."""
    host = urlsplit(visited).hostname or "localhost"
    if not is_loopback(host):
        return visited
    network = None if is_loopback(listening_on) else local_network_address()
    return visited.replace(f"[{host}]" if ":" in host else host, network, 1) if network else None


def _dialog(settings: Settings, step: int | None, offline: Callable[[], str] | None) -> None:
    t = settings.t
    picture, options = st.columns([1, 1], gap="medium")
    link = settings.link() | ({"step": str(step)} if step else {})
    with options:
        st.markdown(t("share.at_step", step=step) if step else t("share.same_settings"))
        link |= _restrictions(settings)
        if offline:
            name = f"{settings.page}.html"
            st.download_button(t("share.offline"), offline, name, "text/html", on_click="ignore")
    if settings.upload:
        picture.info(t("share.own_data"))
        return
    reachable = address_for_class(site_address(), st.get_option("server.address") or "0.0.0.0")
    url = f"{reachable or site_address()}{address(settings.page)}?{urlencode(link, safe=',')}"
    code = segno.make(url, error="l").png_data_uri(scale=8, border=3)
    picture.html(f'<img src="{code}" alt="{t("share.qr")}" style="width: 100%">')
    st.code(url, language=None, wrap_lines=True)
    if not reachable:
        st.info(t("share.loopback"))


def _restrictions(settings: Settings) -> dict[str, str]:
    t = settings.t
    names = {c.name: t(f"{c.words}.label") for c in settings.controls if not c.fixed}
    link = {}
    for kind in RESTRICTIONS:
        chosen = st.multiselect(
            t(f"share.{kind}"),
            list(names),
            [name for name in names if name in restricted(kind)],
            format_func=names.__getitem__,
            placeholder=t("share.no_controls"),
        )
        if chosen:
            link[kind] = ",".join(chosen)
    return link
