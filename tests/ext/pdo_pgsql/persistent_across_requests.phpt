--TEST--
The next request gets the same connection with a fresh session, also after a fatal error
--FILE--
<?php
require __DIR__ . '/connect.inc';

require __DIR__ . '/../../renewal/requests.inc';
connect()->exec('DROP TABLE IF EXISTS visits; CREATE TABLE visits (id int)');
$request = 'require "' . __DIR__ . '/connect.inc";
    $db = connect([PDO::ATTR_PERSISTENT => true]);
    $db->exec("INSERT INTO visits VALUES (pg_backend_pid()); DO $$ BEGIN RAISE NOTICE \'unheard\'; END $$");
    echo json_encode([$db->inTransaction(), $db->getNotify(), rows($db, "SHOW search_path"),
        rows($db, "SELECT count(*) FROM pg_locks WHERE locktype = \'advisory\'")]);
    $db->exec("CREATE TEMPORARY TABLE t (a int); LISTEN news; NOTIFY news; SELECT pg_advisory_lock(1); SET search_path = other");
    $db->setNoticeCallback(fn($message) => print $message . $db::class);
    $db->exec("BEGIN; INSERT INTO public.visits VALUES (0)");
    $statement = $db->prepare("SELECT 1");
    $statement->execute();
    $statement->execute();
    ini_set("display_errors", 0);';
requests([], $request, "$request str_repeat('x', 1 << 40);");
show(fn() => rows(connect(), 'SELECT count(DISTINCT id), min(id) > 0 FROM visits'));
--EXPECT--
[false,false,[["\"$user\", public"]],[[0]]]
[false,false,[["\"$user\", public"]],[[0]]]
[[1,true]]
