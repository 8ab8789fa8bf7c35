#!/bin/bash
# tusk-serial.sh PROGRAM: checks what the command adds to the library: line endings, streams and exit statuses.
program=$1
failures=0

# expect STATUS OUTPUT INPUT ARGUMENTS...
expect() {
    local actual
    actual=$(printf %s "$3" | "$program" "${@:4}" 2>/dev/null; echo "|$?")
    [[ $actual == "$2|$1" ]] && return
    echo "tusk-serial ${*:4}: expected '$2|$1' but got '$actual'"
    failures=1
}

expect 0 '' $'N;\r\n' check
expect 1 '' $'N;\n\n' check
expect 0 '' '' check --session
expect 1 '' '' check /no/such/file
expect 0 $'s:2:"ab";\r\n' $'s:1:"ab";\r\n' repair
expect 1 '' 's:9:"ab' repair
expect 0 $'s:1:"b";\n' $'s:3:"--a";\n' replace -- --a b
expect 1 '' 'N;' replace '' b
expect 3 "'s:9:\"a\";','b'" "'s:9:\"a\";','a'" replace --sql a b
expect 0 $'[true]\n' 'a:1:{i:0;b:1;}' to-json
expect 0 'a:1:{i:0;b:1;}' $'[true]\n' from-json
expect 2 '' 'N;' check --sql
exit $failures
