"""A private copy of Debian's WordPress that never calls out. Its database is that of tests/with-mariadb."""

import os
import shutil
from pathlib import Path

CONFIGURATION = """<?php
const DB_NAME = 'test', DB_USER = 'tusk', DB_PASSWORD = 'secret', DB_CHARSET = 'utf8mb4';
const DB_HOST = 'localhost:{socket}';
const WP_HOME = '{url}', WP_SITEURL = WP_HOME;
const WP_HTTP_BLOCK_EXTERNAL = true, DISABLE_WP_CRON = true, AUTOMATIC_UPDATER_DISABLED = true;
const WP_AUTO_UPDATE_CORE = false, WP_DEFAULT_THEME = 'twentytwentythree';
$upload_path = $upload_url_path = '';  // Debian's installer reads them
$table_prefix = '{prefix}_';
require_once ABSPATH . 'wp-settings.php';
"""

OFFLINE = """<?php
add_filter('pre_http_request', fn () => new WP_Error('offline', 'Outbound requests are off.'));
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_option_show_avatars', '__return_zero');
foreach (['core', 'plugins', 'themes'] as $kind) {
    remove_action('admin_init', "_maybe_update_$kind");
}
"""


def copy_wordpress(root: Path, url: str, prefix: str = "wp") -> None:
    shutil.copytree("/usr/share/wordpress", root, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".htaccess"))
    socket = os.environ["TUSK_TEST_MYSQL_SOCKET"]
    (root / "wp-config.php").write_text(CONFIGURATION.format(socket=socket, url=url, prefix=prefix))
    (root / "wp-content/mu-plugins").mkdir()
    (root / "wp-content/mu-plugins/offline.php").write_text(OFFLINE)
