#!/bin/bash
# tusk-serial.sh [PROGRAM [MEGABYTES]]: times check, replace --sql and repair on generated data, best of three runs.
# Needs GNU time (the Debian package `time`), and MEGABYTES of room in the temporary folder.
set -euo pipefail
program=${1:-build/tusk-serial}
megabytes=${2:-1000}
data=$(mktemp)
trap 'rm -f "$data" "$data.time"' EXIT

# generate KIND COUNT: prints COUNT posts with their settings, as an array, a broken array or a dump.
generate() {
    LC_ALL=C awk -v kind="$1" -v count="$2" '
        function str(text) { return "s:" length(text) ":\"" text "\";" }
        function escaped(text) { gsub(/"/, "\\\"", text); return text }
        BEGIN {
            prose = "The ferry leaves at dawn, and the shop on the quay opens soon after it has gone. "
            for (i = 0; i < 997; i++) {
                url = "http://" (i % 4 ? "cdn" : "old") ".example.com/media/" i * i ".jpg"
                body[i] = "<p>" substr(prose prose prose prose, 1, 40 + i * 37 % 280) "<img src=\"" url "\"></p>"
                meta[i] = "a:6:{" str("id") "i:" i * 7919 ";" str("title") str("Print no. " i) str("price") "d:" i ".5;" \
                    str("public") "b:" i % 2 ";" str("url") str(url) str("body") str(body[i]) "}"
                if (kind == "broken") gsub(/http:/, "https:", meta[i])
                if (kind == "dump") row[i] = "\047post-" i "\047,\047" escaped(body[i]) "\047,\047" escaped(meta[i]) "\047"
            }
            if (kind != "dump") printf "a:%d:{", count
            for (i = 0; i < count; i++) {
                if (kind != "dump") printf "i:%d;%s", i, meta[i % 997]
                else printf "%s(%d,%s)%s\n", i % 1000 ? "" : "INSERT INTO `posts` VALUES\n", i, row[i % 997], i % 1000 == 999 ? ";" : ","
            }
            if (kind != "dump") printf "}"
        }' >"$data"
}

# measure LABEL ARGUMENTS...
measure() {
    local start
    for _ in 1 2 3; do
        start=$(date +%s%N)
        /usr/bin/time -f %M -o "$data.time" "$program" "${@:2}" "$data" >/dev/null 2>&1
        echo "$(($(date +%s%N) - start)) $(<"$data.time")"
    done | sort -n | awk -v label="$1" -v bytes="$(stat -c %s "$data")" 'NR == 1 {
        printf "%-22s %8.1f MB in %7.3f s: %5.0f MB/s, %4.0f MB of memory\n", label, bytes / 1e6, $1 / 1e9, bytes * 1e3 / $1, $2 / 1e3
    }'
}

generate array $((megabytes * 2420))
measure check check
generate dump $((megabytes * 1440))
measure 'replace --sql' replace --sql http://old.example.com https://www.new-shop.example.org
for count in 2000 20000 200000; do
    generate broken $count
    measure "repair $((2 * count)) strings" repair
done
