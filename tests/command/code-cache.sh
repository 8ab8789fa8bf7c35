#!/bin/bash
# code-cache.sh PROGRAM: checks that the code cache is used, and that nothing that befalls it changes a result.
program=$(realpath "$1")
failures=0
folder=$(realpath "$(mktemp -d)")
trap 'chmod -R u+w "$folder"; rm -rf "$folder"' EXIT
cd "$folder" || exit 1
export XDG_CACHE_HOME=$folder/cache
cache=$XDG_CACHE_HOME/tusk

# check BEHAVIOUR EXPECTED ACTUAL
check() {
    [[ $2 == "$3" ]] && return
    echo "$1: expected '$2' but got '$3'"
    failures=1
}
run() { timeout 60 "$program" -n "$@" 2>&1; }
# script FILE CODE: long enough to be cached.
script() { printf '<?php %s /*%600s*/' "$2" '' >"$1"; }
entries() { find "$cache" -type f 2>/dev/null | sort; }
identities() { entries | xargs -r stat -c %i; }
start_afresh() { rm -rf "$XDG_CACHE_HOME"; }

script a.php 'function f() { return ["k" => 1.5]; } echo f()["k"];'
check 'a cold run is right' 1.5 "$(run a.php)"
entry=$(entries)
first=$(identities)
check 'a warm run is right' 1.5 "$(run a.php)"
check 'a warm run writes nothing' "$first" "$(identities)"
check 'the cache is private' '700 600' "$(stat -c %a "$cache" "$entry" | xargs)"

cp "$entry" intact
printf X | dd of="$entry" bs=1 seek=40 conv=notrunc status=none
check 'a damaged entry is ignored' 1.5 "$(run a.php)"
check 'a damaged entry is replaced' '' "$(cmp intact "$entry")"
for size in 0 5 30; do
    truncate -s $size "$entry"
    check "an entry cut to $size bytes is ignored" 1.5 "$(run a.php)"
done
rm "$entry" && mkfifo "$entry"
check 'a pipe in place of an entry is ignored' 1.5 "$(run a.php)"

# The draft's name ends with the writer's id, which exec keeps.
rm "$entry"
check 'what a killed writer left is ignored' 1.5 "$(head -c 20 intact >"$entry.$BASHPID" && exec "$program" -n a.php)"
check 'and the entry is written whole' '' "$(cmp intact "$entry")"
rm "$entry"*
check 'a full disk changes nothing' 1.5 "$(ln -s /dev/full "$entry.$BASHPID" && exec "$program" -n a.php 2>&1)"
check 'and leaves nothing' '' "$(ls "${entry%/*}")"
check 'a limit on file size changes nothing' 1.5 "$(ulimit -f 0 && run a.php)"

mkdir -m 500 home
check 'a read-only home changes nothing' 1.5 "$(XDG_CACHE_HOME='' HOME=$folder/home run a.php)"
check 'a home that cannot be made changes nothing' 1.5 "$(XDG_CACHE_HOME='' HOME=$folder/a.php/x run a.php)"
check 'no home changes nothing' 1.5 "$(unset XDG_CACHE_HOME HOME && run a.php)"

chmod 777 "$cache"
check 'a folder that others can write is not used' '1.5 ' "$(run a.php) $(entries)"
chmod 700 "$cache"
if chown 65534 "$cache" 2>/dev/null; then
    check "another user's folder is not used" '1.5 ' "$(run a.php) $(entries)"
fi

start_afresh
check 'tusk.cache=off writes nothing' '1.5 ' "$(run -d tusk.cache=off a.php) $(entries)"
run a.php >/dev/null
touch "$cache/other"
check '--cache-clear removes just the entries' "$cache/other" "$(run --cache-clear)$(entries)"

for word in one two; do
    script edited.php "echo '$word';"
    touch -d @1700000000 edited.php
    check 'an edit of the same size and time is seen' $word "$(run edited.php)"
done

mkdir here there
script here/same.php 'echo basename(__DIR__), (fn () => __FUNCTION__)();'
script here/throws.php 'function f() { throw new Error(); } try { f(); } catch (Error $e) { echo $e->getFile(); }'
cp here/* there
for place in here there here there; do
    check 'a copy has its own __DIR__' "$place{closure:$folder/$place/same.php:1}" "$(run $place/same.php)"
    check 'a copy has its own file in errors' "$folder/$place/throws.php" "$(run $place/throws.php)"
done

script warns.php 'function f($a = 1, $b) {} echo count($_ENV) > 0; assert(print "!");'
cold=$(run warns.php)
check 'warnings and superglobals are replayed' "$cold" "$(run warns.php)"
check 'settings are part of the key' "${cold%!}" "$(run -d zend.assertions=-1 warns.php)"

# A file that has not changed for a while is found by its inode and time of change.
start_afresh
script old.php "echo 'one';"
script other.php "echo 'other';"
script main.php 'include "old.php"; include "other.php"; echo get_resource_id(tmpfile());'
for i in {1..60}; do script "part$i.php" "return $i;"; done
script parts.php 'foreach (range($argv[1], $argv[2]) as $i) { $sum = ($sum ?? 0) + include "part$i.php"; usleep(100); } echo $sum;'
touch -d @1700000000 old.php
sleep 3
aliases() { find "$cache" -type l | sort; }
cold=$(run main.php)
check 'settled files get aliases' 2 "$(aliases | wc -l)"
check 'resources are numbered as if they were read' "$cold" "$(run main.php)"
readarray -t links < <(aliases)
cp "${links[0]}" "${links[1]}"
check 'an entry with the bytes of another is ignored' "$cold" "$(run main.php)"
entries | xargs rm
check 'an alias without its entry is ignored' "$cold" "$(run main.php)"
ln -sf nowhere "${links[0]}"
check 'a damaged alias is ignored' "$cold" "$(run main.php)"
check 'and replaced' yes "$([[ -f ${links[0]} ]] && echo yes)"
for bounds in '1 60' '1 60' '60 1' '1 60'; do
    check 'files that are read ahead are the right ones' 1830 "$(run parts.php $bounds)"
done
script part30.php 'return 40;'
check 'an edit of such a file is seen' 1840 "$(run parts.php 1 60)"
script old.php "echo 'two';"
touch -d @1700000000 old.php
check 'an edit of a settled file is seen at once' "two${cold#one}" "$(run main.php)"
sleep 3
check 'and when it has settled again' "two${cold#one}" "$(run main.php)"

start_afresh
for i in {1..8}; do run a.php >"out$i" & done
wait
check 'many processes share an entry' "$(printf '1.5%.0s' {1..8}) 1" "$(cat out?) $(entries | wc -l)"

script many.php 'for ($i = 0; $i < 1000; $i++) { file_put_contents("m.php", "<?php return $i;" . str_repeat(" ", 600)); $sum = ($sum ?? 0) + include "m.php"; } echo $sum;'
check 'many files run right' 499500 "$(run -d tusk.cache_size=1M many.php)"
check 'and stay within the size' 1 "$(($(entries | wc -l) <= 256))"

exit $failures
