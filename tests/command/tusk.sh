#!/bin/bash
# tusk.sh PROGRAM: checks the command's options, ini files and exit statuses.
program=$(realpath "$1")
failures=0
folder=$(realpath "$(mktemp -d)")
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit 1
unset PHPRC PHP_INI_SCAN_DIR

# expect STATUS OUTPUT INPUT ARGUMENTS...; OUTPUT is a pattern.
expect() {
    local actual
    actual=$(printf %s "$3" | timeout 20 "$program" "${@:4}" 2>&1; echo "|$?")
    # shellcheck disable=SC2053
    [[ $actual == $2"|$1" ]] && return
    echo "tusk ${*:4}: expected '$2|$1' but got '$actual'"
    failures=1
}

# Options
expect 1 $'Error in argument 2, char 3: option not found Z\nUsage: *' '' -n -qZ
expect 1 $'Error in argument 1, char 2: no argument for option r\nUsage: *' '' -r
expect 1 $'You can use -R or -F only once.\n' '' -R 1 -F 2
expect 1 $'Either execute direct code, process stdin or use a file.\n' '' -r 1 -a
expect 1 $'Could not open input file: none.php\n' '' none.php
expect 0 '-x' '<?php echo $argv[1];' -- -x

# It starts in a small address space, unless a sanitizer needs a large one.
if ! grep -q __asan_init "$program"; then
    (ulimit -v 200000 && expect 0 'ok' '' -r 'echo "ok";' && exit $failures) || failures=1
fi

# The JIT
expect 0 $'main loop at line 1: * bytes\n*Phi*' '<?php for ($i = 0; $i < 100000; $i++);' --dump=ir
expect 0 'JIT: * compilations *Exits: *' '<?php for ($i = 0; $i < 100000; $i++);' -d tusk.jit_log=stats

# -d is ini text.
expect 0 '30711' '' -d 'error_reporting=E_ALL & ~E_NOTICE' -r 'echo error_reporting();'
expect 0 '/a;b' '' -d 'include_path=/a;b' -r 'echo get_include_path();'
expect 0 '1,' '' -d a -d b=off -r 'echo get_cfg_var("a"), ",", get_cfg_var("b");'

# Ini files
mkdir main scanned
printf '\xef\xbb\xbfprecision=3\r\nbase=a\r\nlong=${base}b\r\nextension=json.so\r\nzend_extension=opcache\r\nopcache.enable=1\r\n[PATH=/]\r\nprecision=9\r\n' >main/php.ini
echo 'precision=4' >scanned/10.ini
echo 'precision=5' >scanned/20.ini
printf 'precision=2\nwrong=(\n' >broken.ini
expect 0 '0.333 ab' '' -c main -r 'echo 1/3, " ", get_cfg_var("long");'
PHPRC=main expect 0 "$folder/main/php.ini" '' -r 'echo php_ini_loaded_file();'
PHPRC=main PHP_INI_SCAN_DIR=scanned expect 0 '0.33333' '' -r 'echo 1/3;'
PHPRC=main PHP_INI_SCAN_DIR=scanned expect 0 '0.3' '' -d precision=1 -r 'echo 1/3;'
PHPRC=main PHP_INI_SCAN_DIR=scanned expect 0 '14' '' -n -r 'echo ini_get("precision");'
PHP_INI_SCAN_DIR=scanned expect 0 $'*parsed:      scanned/10.ini,\nscanned/20.ini\n\n' '' --ini
expect 0 $'PHP:  syntax error, * in */broken.ini on line *\n0.33' '' -c broken.ini -r 'echo 1/3;'
expect 0 '*precision: "14" -> "3"*' '' -c main --ini=diff
expect 0 "*Unable to load dynamic library 'absent'*" '' -d extension=absent -r ';'
expect 0 'PHP Warning:  PHP Startup: Unable*' '' -d display_startup_errors=0 -d extension=absent -r ';'
expect 1 "*Directive 'safe_mode' is no longer available*" '' -d safe_mode=1 -r 'echo 1;'

printf '[Base]\nFrames=true\n[Agent/*]\nParent=Base\nName="Any"\n[Agent/2.? (*)]\nParent=Base\nName=Two\n' >browsers.ini
expect 0 'Two 1 Any false' '' -d browscap=browsers.ini -r '$two = get_browser("agent/2.1 (x)");
    echo "$two->name $two->frames ", get_browser("Agent/1", true)["name"], " ", json_encode(get_browser("Other"));'

# Lines of input
expect 0 '<1a2b>' $'a\r\nb' -B 'echo "<";' -R 'echo $argi, $argn;' -E 'echo ">";'
expect 3 'aend' $'a\nb\n' -R 'echo $argn; exit(3);' -E 'echo "end";'
echo '<?php echo strrev($argn);' >line.php
expect 0 'badc' $'ab\ncd\n' -F line.php

# The shell
expect 0 $'*php > if (1) {\nphp { echo "a\nphp " b"; }\na\nb\nphp > ' $'if (1) {\necho "a\nb"; }\n' -a
expect 0 $'*Warning: Uncaught Error*\n7\nphp > quit\n' $'$a = 7;\nnone();\necho $a;\nquit\n' -a
expect 0 $'*\n0.33\nphp > ' $'#precision=2\necho 1/3;\n' -a

# Descriptions
expect 0 'Function *function strlen*' '' --rf strlen
expect 0 'Method *public method count*' '' --rf ArrayObject::count
expect 1 $'Exception: Class "None" does not exist\n' '' --rc None
expect 0 '*short_open_tag => Off => Off*' '' -d short_open_tag=0 --ri core
expect 0 $'phpinfo()\nPHP Version => 8.5.*Loaded Configuration File => (none)*' '' -i
expect 0 '<?php echo 1; ' $'<?php echo   1; // one\n' -w

# The process's title
expect 0 'worker worker' '' -r 'cli_set_process_title("worker");
    echo cli_get_process_title(), " ", rtrim(file_get_contents("/proc/self/cmdline"), "\0");'
exit $failures
