"""A pool behind the real web servers, set up as docs/server.md says."""

import os
import shutil
import unittest

from servers import Case, free_port, nginx, running

PAGE = """<?php setcookie('a', 'b'); http_response_code(201);
echo $_SERVER['PHP_SELF'], ' ', $_GET['q'], ' ', $_POST['a'], ' ', filesize($_FILES['f']['tmp_name']);"""


def is_installed(program: str) -> bool:
    return bool(shutil.which(program, path=os.environ["PATH"] + ":/usr/sbin"))


class Sites(Case):
    def check_site(self) -> None:
        self.write("page.php", PAGE)
        part = b"--B\r\nContent-Disposition: form-data; "
        body = part + b"name=a\r\n\r\n1\r\n" + part + b"name=f; filename=f\r\n\r\n" + b"x" * 300000 + b"\r\n--B--\r\n"
        for _ in range(2):
            response = self.get("/page.php/more?q=2", "Content-Type: multipart/form-data; boundary=B", body)
            self.assertEqual((response.status, response.header("Set-Cookie")), (201, "a=b"))
            self.assertEqual(response.text, "/page.php/more 2 1 300000")
        self.assertEqual(self.get("/missing.php").status, 404)

    @unittest.skipUnless(is_installed("nginx"), "nginx is not installed")
    def test_behind_nginx(self) -> None:
        self.server = self.enterContext(nginx(self.folder, self.root, self.serve_fastcgi()))
        self.check_site()

    @unittest.skipUnless(is_installed("apache2"), "Apache is not installed")
    def test_behind_apache(self) -> None:
        self.folder.chmod(0o755)
        pool, port = self.serve_fastcgi("--socket-mode=0666"), free_port()
        modules = "mpm_event", "authz_core", "proxy", "proxy_fcgi"
        configuration = self.write(
            "../apache.conf",
            "".join(f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so\n" for name in modules)
            + f"""ServerName localhost
                Listen 127.0.0.1:{port}
                PidFile {self.folder}/apache.pid
                ErrorLog {self.folder}/apache.log
                User nobody
                Group nogroup
                DocumentRoot {self.root}
                <FilesMatch "\\.php$">
                    SetHandler "proxy:unix:{pool}|fcgi://localhost"
                </FilesMatch>
            """,
        )
        command = ["apache2", "-DFOREGROUND", "-d", str(self.folder), "-f", str(configuration)]
        self.server = self.enterContext(running(command, port, self.folder))
        self.check_site()
