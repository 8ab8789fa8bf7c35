"""--explore, in headless Chromium. With SCREENSHOT=FILE the page is also saved as a picture."""

import base64
import os
from typing import Any

from chromium import Browser
from support import TUSK, Case, run

ACCOUNT = """class Account{0} extends Ledger
{{
    protected string $owner = '</script><img src=x onerror="document.title=1">';

    public function interest(float $rate{0}, int $days): float
    {{
        $daily = $rate{0} / 365;
        return $this->balance * $daily * $days;
    }}
}}
"""
SOURCE = "<?php\nclass Ledger { public int $balance = 0; }\n" + "".join(map(ACCOUNT.format, range(100)))


class Explorer(Case):
    def setUp(self) -> None:
        super().setUp()
        page = self.folder / "page.html"
        page.write_text(run(TUSK, "--explore", self.script(SOURCE)), encoding="utf-8")
        self.browser = Browser(self.folder / "profile")
        self.addCleanup(self.browser.close)
        self.browser.ask("Page.navigate", url=page.as_uri())
        self.browser.wait_for("location.protocol == 'file:'")

    def click(self, selector: str, text: str, offset: int = 0) -> None:
        """With the mouse, on the element that is `offset` after the first to contain `text`."""
        x, y = self.browser.evaluate(f"""{{
            const all = [...document.querySelectorAll({selector!r})];
            const element = all[all.findIndex((each) => each.textContent.includes({text!r})) + {offset}];
            element.scrollIntoView({{block: "center"}});
            const box = element.getBoundingClientRect();
            [box.left + 5, box.top + 5];
        }}""")
        for kind in ("mousePressed", "mouseReleased"):
            self.browser.ask("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def seen(self, pane: str, selector: str) -> Any:
        """The text of the elements that match and are scrolled into view."""
        return self.browser.evaluate(f"""{{
            const view = document.getElementById({pane!r}).getBoundingClientRect();
            [...document.querySelectorAll('#{pane} {selector}')].filter((element) => {{
                const box = element.getBoundingClientRect();
                return box.top >= view.top && box.bottom <= view.bottom && box.left < view.right;
            }}).map((element) => [...element.childNodes].filter((part) => part.className != 'gutter')
                                                        .map((part) => part.textContent).join('').trimEnd() || ' ');
        }}""")

    def test_choosing_a_piece_marks_it_in_the_other_panes(self) -> None:
        self.assertGreaterEqual(self.browser.evaluate("document.querySelectorAll('#source .row').length"), 1000)
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)

        self.click("#tokens .row", "$rate70", offset=11)
        self.assertEqual(self.seen("tokens", ".chosen"), ["/"])
        self.assertEqual(self.seen("tree", ".chosen"), ["Binary /"])
        self.assertEqual(self.seen("bytecode", ".marked"), ["$daily = Divide $rate70, 365"])
        self.assertEqual("".join(self.seen("source", ".marked")), "$rate70 / 365")
        if path := os.environ.get("SCREENSHOT"):
            with open(path, "wb") as picture:
                picture.write(base64.b64decode(self.browser.ask("Page.captureScreenshot")["data"]))

        self.click("#bytecode .row", "$rate20,")
        self.assertEqual("".join(self.seen("source", ".marked")), "$rate20 / 365")
        self.click("#classes tbody tr", "$balance")
        self.assertEqual("".join(self.seen("source", ".marked")), "public int $balance = 0;")
