--TEST--
Notifications can be waited for, and notices go to a callback
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->exec('LISTEN news');
$sender = connect();
$sender->exec("NOTIFY news, 'hello'");
show(fn() => $db->getNotify(PDO::FETCH_NUM, 30000) === ['news', $sender->getPid(), 'hello']);
show(fn() => $db->getNotify(PDO::FETCH_ASSOC, 1));

$raise = "DO $$ BEGIN RAISE NOTICE 'note'; END $$";
$db->setNoticeCallback(fn(string $message) => print $message);
$db->query($raise);
$db->setNoticeCallback(fn() => throw new Exception('from the callback'));
show(fn() => $db->exec($raise));
$db->setNoticeCallback(null);
show(fn() => $db->exec($raise));
--EXPECT--
true
false
NOTICE:  note
Exception 0: from the callback
0
