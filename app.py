"""Model Evaluation Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.hosts.streamlit.routes import routes
from pages.hosts.streamlit.server import MIDDLEWARE, lifespan, on_script_error
from pages.hosts.streamlit.site import show_site


def main() -> None:
    show_site()


# A callable, not a path: otherwise the `pages` folder would break deep links on a cold server.
app = st.App(
    main, routes=routes(), middleware=MIDDLEWARE, lifespan=lifespan, on_script_error=on_script_error
)

if __name__ == "__main__":  # how AppTest runs it
    main()
