"""In headless Chromium, installs WordPress, logs in, uploads a picture and publishes a post with it.

    TUSK=../../build/tusk PYTHONPATH=../runner ../with-mariadb python3 -m unittest wordpress_test

With SCREENSHOT=FOLDER the finished posts are also saved as pictures.
"""

import base64
import os
import struct
import zlib
from pathlib import Path

from chromium import Browser
from servers import Case, nginx
from wordpress import copy_wordpress

PASSWORD = "a long & private pass phrase"
TITLE = "Tusks & trunks, naïvely"


def noise_picture(side: int) -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    rows = zlib.compress(b"".join(b"\0" + os.urandom(3 * side) for _ in range(side)))
    header = struct.pack(">IIBB3x", side, side, 8, 2)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


class WordPress(Case):
    def test_on_the_http_server(self) -> None:
        self.serve(workers=2)
        self.use_site("direct")

    def test_behind_nginx(self) -> None:
        self.server = self.enterContext(nginx(self.folder, self.root, self.serve_fastcgi(workers=2)))
        self.use_site("behind_nginx")

    def use_site(self, name: str) -> None:
        url = f"http://127.0.0.1:{self.server.address}"
        copy_wordpress(self.root, url, name)
        browser = Browser(self.folder / "profile")
        self.addCleanup(browser.close)

        browser.ask("Page.navigate", url=url)
        # The page moves the focus when its password meter has loaded, and would take what is being typed with it.
        browser.wait_for("document.activeElement.id == 'pass1'")
        browser.fill(weblog_title="A test", user_login="editor", admin_email="editor@example.org", pass1=PASSWORD)
        browser.click("#submit")
        browser.wait_for("document.body.innerText.includes('WordPress has been installed')")

        browser.ask("Page.navigate", url=f"{url}/wp-admin/media-new.php")
        browser.wait_for("document.activeElement.id == 'user_login'")
        browser.fill(user_login="editor", user_pass=PASSWORD)
        browser.click("#wp-submit")

        picture = self.write("../noise.png", noise_picture(300)).resolve()
        browser.choose_file(".moxie-shim input[type=file]", picture)
        link = browser.wait_for("document.querySelector('.copy-attachment-url')?.dataset.clipboardText")
        self.assertTrue(self.get(link.removeprefix(url)).body == picture.read_bytes())

        browser.ask("Page.navigate", url=f"{url}/wp-admin/post-new.php")
        browser.wait_for("document.querySelector('.editor-post-title') != null")
        browser.evaluate(f"""
            wp.data.dispatch('core/editor').editPost({{title: {TITLE!r}}});
            wp.data.dispatch('core/block-editor').insertBlocks([
                wp.blocks.createBlock('core/paragraph', {{content: 'Written in the block editor.'}}),
                wp.blocks.createBlock('core/image', {{url: {link!r}}})])""")
        browser.wait_for("wp.data.select('core/editor').isEditedPostSaveable()")
        browser.click(".editor-post-publish-panel__toggle")
        browser.click(".editor-post-publish-panel .editor-post-publish-button")
        post = browser.wait_for("document.querySelector('.post-publish-panel__postpublish-header a')?.href")

        browser.ask("Page.navigate", url=post)
        self.assertEqual(browser.wait_for("document.querySelector('h1.wp-block-post-title')?.innerText"), TITLE)
        self.assertEqual(browser.wait_for("document.querySelector('.wp-block-image img').naturalWidth"), 300)
        self.assertIn("Written in the block editor.", browser.evaluate("document.body.innerText"))
        self.assertIn("Howdy, editor", browser.evaluate("document.body.innerText"))
        self.assertIn("A test", browser.evaluate("document.title"))
        if folder := os.environ.get("SCREENSHOT"):
            Path(folder, f"{name}.png").write_bytes(base64.b64decode(browser.ask("Page.captureScreenshot")["data"]))
