--TEST--
A callback cannot close the database or statement that is calling it
--FILE--
<?php
$db = new SQLite3(':memory:');
foreach ([fn() => $GLOBALS['statement']->close(), fn() => $db->close()] as $callback) {
    $db->createFunction('f', $callback);
    $statement = $db->prepare('SELECT f()');
    try {
        $statement->execute();
    } catch (Error $e) {
        echo $e->getMessage(), "\n";
    }
    $statement->close();
}
--EXPECT--
Cannot use an SQLite statement from one of its own callbacks
Cannot close an SQLite database from one of its own callbacks
