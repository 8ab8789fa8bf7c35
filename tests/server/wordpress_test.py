"""In headless Chromium, installs WordPress, logs in, uploads a picture and publishes a post with it.

    TUSK=../../build/tusk ../with-mariadb python3 -m unittest wordpress_test

With SCREENSHOT=FOLDER the finished posts are also saved as pictures.
"""

import base64
import json
import os
import struct
import subprocess
import time
import zlib
from pathlib import Path
from typing import Any

from servers import Case, nginx
from wordpress import copy_wordpress

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",
    "--window-size=1280,1000",
]
PASSWORD = "a long & private pass phrase"
TITLE = "Tusks & trunks, naïvely"


def noise_picture(side: int) -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    rows = zlib.compress(b"".join(b"\0" + os.urandom(3 * side) for _ in range(side)))
    header = struct.pack(">IIBB3x", side, side, 8, 2)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


class Browser:
    """One tab, over the DevTools protocol."""

    def __init__(self, profile: Path) -> None:
        flags = FLAGS + [f"--user-data-dir={profile}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        # The protocol runs over descriptors 3 and 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags, "about:blank"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.session: dict[str, str] = {}
        target = self.ask("Target.createTarget", url="about:blank")["targetId"]
        self.session = {"sessionId": self.ask("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}

    def close(self) -> None:
        self.session = {}
        self.ask("Browser.close")
        self.process.communicate()

    def ask(self, method: str, **params: object) -> Any:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(
            json.dumps({"id": 1, "method": method, "params": params} | self.session).encode() + b"\0"
        )
        self.process.stdin.flush()
        while True:
            message = bytearray()
            while (byte := self.process.stdout.read(1)) != b"\0":
                assert byte, "Chromium has ended"
                message += byte
            if "id" in (reply := json.loads(message)):
                return reply.get("result", {})

    def evaluate(self, code: str) -> Any:
        return self.ask("Runtime.evaluate", expression=code, returnByValue=True).get("result", {}).get("value")

    def wait_for(self, code: str) -> Any:
        """Its value, once that is true on a page that has loaded."""
        deadline = time.monotonic() + 120
        while not (value := self.evaluate(f"document.readyState == 'complete' && ({code})")):
            assert time.monotonic() < deadline, f"{code} never held on:\n{self.evaluate('document.body.innerText')}"
            time.sleep(0.1)
        return value

    def click(self, selector: str) -> None:
        self.wait_for(f"document.querySelector({selector!r})?.disabled === false")
        self.evaluate(f"document.querySelector({selector!r}).click()")

    def fill(self, **fields: str) -> None:
        for name, text in fields.items():
            self.wait_for(f"document.getElementById({name!r}) != null")
            self.evaluate(f"{{ const field = document.getElementById({name!r}); field.focus(); field.select(); }}")
            self.ask("Input.insertText", text=text)

    def choose_file(self, selector: str, path: Path) -> None:
        self.wait_for(f"document.querySelector({selector!r}) != null")
        field = self.ask("Runtime.evaluate", expression=f"document.querySelector({selector!r})")["result"]
        self.ask("DOM.setFileInputFiles", objectId=field["objectId"], files=[str(path)])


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
