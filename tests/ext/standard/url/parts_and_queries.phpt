--TEST--
URLs and query strings are taken apart and built
--FILE--
<?php
foreach (['https://u:p@host:8080/a?b=c#d', 'host:80', '//host', 'mailto:a@b', 'http://:80'] as $url) echo json_encode(parse_url($url)), "\n";
parse_str('a.b=1&c[]=2&c[x][y]=3+4', $query);
echo json_encode($query), ' ', http_build_query($query), "\n";
--EXPECT--
{"scheme":"https","host":"host","port":8080,"user":"u","pass":"p","path":"\/a","query":"b=c","fragment":"d"}
{"host":"host","port":80}
{"host":"host"}
{"scheme":"mailto","path":"a@b"}
false
{"a_b":"1","c":{"0":"2","x":{"y":"3 4"}}} a_b=1&c%5B0%5D=2&c%5Bx%5D%5By%5D=3+4
