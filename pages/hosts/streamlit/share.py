"""Share a view: as a link, a QR code or a file that plays offline."""

from urllib.parse import urlsplit

import segno
import streamlit as st

from evalcore.network import is_loopback
from pages.hosts.streamlit.content import addresses
from pages.hosts.web.render import fill
from pages.kit.blocks import Actions, Block, Code, Download, Prose
from pages.kit.settings import Settings

OFFLINE = "offline.html"
LONGEST_SITE = 300  # characters; a QR code holds no more than about 2,900


def address_for_class(visited: str, announced: str) -> str | None:
    """The address that other devices can reach, or None if there is none."""
    host = urlsplit(visited).hostname or "localhost"
    if not is_loopback(host):
        return visited
    if is_loopback(announced):
        return None
    return visited.replace(f"[{host}]" if ":" in host else host, announced, 1)


def dialog(s: Settings, site: str) -> str:
    """`site` is the start page's address, as the sharer's browser has it."""
    t, step, site = s.t, s.view.step, site[:LONGEST_SITE]
    controls = {c.name: t(f"{c.words}.label") for c in s.controls if not c.fixed and not c.personal}
    restricted = {"hide": s.view.hidden, "lock": s.view.locked}
    lists = {
        kind: ",".join(filter(names.__contains__, controls)) for kind, names in restricted.items()
    }
    link = s.shared_link().changed({"step": step or "", **lists})
    reachable = address_for_class(site, st.get_option("browser.serverAddress"))
    url = f"{reachable or site}{link}"
    blocks: list[Block] = []
    if s.upload:
        about, qr = t("share.own_data"), ""
    else:
        about = t("share.at_step", step=step) if step else t("share.same_settings")
        qr = segno.make(url, error="l").png_data_uri(scale=8, border=3)
        blocks.append(Code(url, "text"))
        if not reachable:
            blocks.append(Prose(t("share.loopback"), "note"))
    if step:  # only a player has one
        blocks.append(Actions([Download(t("share.offline"), OFFLINE, str)]))
    return fill(
        "share.html",
        t=t,
        about=about,
        qr=qr,
        controls=controls,
        restricted=restricted,
        blocks=blocks,
        addresses=addresses(link),
    )
