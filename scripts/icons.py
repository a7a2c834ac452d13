"""Draws the installed client's icons from `icon.svg`, in Chromium."""

# mypy: allow-untyped-calls

from tests.support.tools import ROOT
from tests.web.browser import chromium

STATIC = ROOT / "app/web/static"
# A phone cuts its own shape out of these, so the cloth goes to the edges and the cards keep clear.
FULL = "background: #1d5a43; padding: 8vw"
ICONS = {"192": (192, ""), "512": (512, ""), "maskable": (512, FULL), "apple": (180, FULL)}

if __name__ == "__main__":
    picture = (STATIC / "icon.svg").read_text().replace("<svg", '<svg style="display: block"')
    with chromium() as browser:
        for name, (size, style) in ICONS.items():
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f'<body style="margin: 0; {style}">{picture}')
            page.screenshot(path=STATIC / f"icons/{name}.png", omit_background=True)
