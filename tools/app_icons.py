"""Draw the home screen's icons from the logo, since phones want PNG files. It needs Chromium.

python -m tools.app_icons CHROMIUM
"""

import argparse
import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

STATIC = Path(__file__).resolve().parents[1] / "divozviri_site" / "static"
# For iOS, and the two that Android asks for.
SIZES = (180, 192, 512)
# Android may cut an icon down to a circle four fifths as wide, and the ears must stay inside that.
PAGE = '<body style="margin: 0; padding: 19vw; background: #fff8ea">{logo}</body>'
COLOURS = 64


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chromium", type=Path)
    logo = (STATIC / "art" / "logo.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=parser.parse_args().chromium)
        for size in SIZES:
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format(logo=logo))
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            picture.quantize(COLOURS).save(STATIC / "icons" / f"{size}.png", optimize=True)


if __name__ == "__main__":
    main()
