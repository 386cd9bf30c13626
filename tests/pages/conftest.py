import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from pages.kit.frame.course import address

SCRIPT = """
from pages.kit.frame.site import show_site
if __name__ == "__main__":  # worker processes import this script too
    show_site()
"""


@pytest.fixture
def run_page():
    """Run a page without a browser: `run_page("kfold", k=3, lang="vi")`. It must not fail."""

    def run(page, session=None, **link):
        app = AppTest.from_string(SCRIPT, default_timeout=120)
        app._page_hash = calc_hash(address(page) or page)
        app.query_params.update({name: str(value) for name, value in link.items()})
        for key, value in (session or {}).items():
            app.session_state[key] = value
        app.run()
        assert not app.exception, app.exception[0].stack_trace
        return app

    return run
