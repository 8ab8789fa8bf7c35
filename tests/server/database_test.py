"""What a request leaves open in MariaDB does not reach the next. It runs under tests/with-mariadb."""

import os

from servers import Case

SOCKET = os.environ["TUSK_TEST_MYSQL_SOCKET"]
CONNECTIONS = [
    f"new mysqli('localhost', 'tusk', 'secret', 'test', socket: '{SOCKET}')",
    f"new mysqli('p:localhost', 'tusk', 'secret', 'test', socket: '{SOCKET}')",
    f"new PDO('mysql:unix_socket={SOCKET};dbname=test', 'tusk', 'secret')",
    f"new PDO('mysql:unix_socket={SOCKET};dbname=test', 'tusk', 'secret', [PDO::ATTR_PERSISTENT => true])",
]


class Database(Case):
    def test_an_open_transaction_is_rolled_back(self) -> None:
        self.serve()
        self.evaluate(f"({CONNECTIONS[0]})->query('CREATE TABLE t (a INT PRIMARY KEY)');")
        for connection in CONNECTIONS:
            for ending in "", "eval('class stdClass {}');":
                with self.subTest(connection=connection, ending=ending):
                    change = "$db->query('BEGIN'); $db->query('INSERT INTO t VALUES (1)'); echo 'inserted';"
                    self.assertIn("inserted", self.evaluate(f"$db = {connection}; {change} {ending}"))
                    probe = (
                        "foreach ($db->query('SELECT count(*) + @@in_transaction n FROM t') as $row) echo $row['n'];"
                    )
                    self.assertEqual(self.evaluate(f"$db = {connection}; {probe}"), "0")
