--TEST--
pg_pconnect gives the next request the same connection with a fresh session
--FILE--
<?php
require __DIR__ . '/connect.inc';

require __DIR__ . '/../../renewal/requests.inc';
pg_query(connect(), 'DROP TABLE IF EXISTS visits; CREATE TABLE visits (id int)');
requests([], 'require "' . __DIR__ . '/connect.inc";
    $db = pg_pconnect(source());
    echo json_encode([pg_transaction_status($db), pg_last_notice($db)]);
    pg_query($db, "INSERT INTO visits VALUES (pg_backend_pid()); CREATE TEMPORARY TABLE t (a int)");
    pg_query($db, "BEGIN; INSERT INTO visits VALUES (0); DROP TABLE IF EXISTS missing");');
show(fn() => pg_fetch_row(pg_query(connect(), 'SELECT count(DISTINCT id), min(id) > 0 FROM visits')));
--EXPECT--
[0,""]
["1","t"]
