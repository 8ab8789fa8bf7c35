--TEST--
LOAD DATA LOCAL sends a file only when that is allowed
--FILE--
<?php
require __DIR__ . '/connect.inc';

$folder = sys_get_temp_dir() . '/tusk-local-' . getmypid();
mkdir($folder);
file_put_contents("$folder/rows", "1\n2\n");
symlink(__FILE__, "$folder/link");
$db = connect();
$db->query('CREATE TEMPORARY TABLE t (line TEXT)');
$load = fn(string $path) => show(fn() => [$db->query("LOAD DATA LOCAL INFILE '$path' INTO TABLE t"), $db->affected_rows]);

$load("$folder/rows");
$db->options(MYSQLI_OPT_LOAD_DATA_LOCAL_DIR, $folder);
$load("$folder/rows");
$load("$folder/link");
$db->options(MYSQLI_OPT_LOCAL_INFILE, true);
$load('data:,a%0Ab%0Ac');
$load('/missing/%s');

class Meddler
{
    public $context;

    public function stream_open(): bool
    {
        show(fn() => $GLOBALS['db']->query('DO 1'));
        $GLOBALS['db']->close();
    }
}
stream_wrapper_register('meddler', Meddler::class);
$load('meddler://');
show(fn() => $db->query('SELECT COUNT(*) FROM t')->fetch_row());
array_map(unlink(...), glob("$folder/*"));
rmdir($folder);
--EXPECT--
mysqli_sql_exception 2068: LOAD DATA LOCAL INFILE is forbidden, check related settings like mysqli.allow_local_infile|mysqli.local_infile_directory or PDO::MYSQL_ATTR_LOCAL_INFILE|PDO::MYSQL_ATTR_LOCAL_INFILE_DIRECTORY
[true,2]
mysqli_sql_exception 2068: LOAD DATA LOCAL INFILE DIRECTORY restriction in effect. Unable to open file
[true,3]
mysqli_sql_exception 7890: Can't find file '/missing/%s'.
mysqli_sql_exception 2014: Commands out of sync; you can't run this command now
Error 0: mysqli object cannot be closed while it sends a file
["5"]
