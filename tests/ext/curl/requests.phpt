--TEST--
Requests follow redirects, post, upload and can be copied
--FILE--
<?php
require __DIR__ . '/server.inc';
$url = serve(6);
$curl = curl_init("$url/moved");
curl_setopt_array($curl, [CURLOPT_FOLLOWLOCATION => true, CURLINFO_HEADER_OUT => true, CURLOPT_HTTPHEADER => ['Cookie: a']]);
var_dump(curl_exec($curl), curl_getinfo($curl)['redirect_count'], strtok(curl_getinfo($curl, CURLINFO_HEADER_OUT), "\r"));
curl_setopt_array($curl, [CURLOPT_URL => "$url/post", CURLOPT_POSTFIELDS => 'a=1', CURLOPT_RETURNTRANSFER => true]);
$copy = clone $curl;
curl_reset($curl);
echo curl_exec($copy);
curl_setopt($copy, CURLOPT_POSTFIELDS, ['list' => [1, 2], 'file' => new CURLFile('data:,text', 'a/b', 'name')]);
echo preg_replace('/--+\w+|\r/', '', curl_exec($copy));
$form = clone $copy;
unset($copy);
var_dump(substr_count(curl_exec($form), 'Content-Disposition'));
curl_setopt_array($curl, [CURLOPT_URL => "$url/put", CURLOPT_UPLOAD => true, CURLOPT_INFILESIZE => 4, CURLOPT_HTTPHEADER => ['Expect:']]);
curl_setopt_array($curl, [CURLOPT_INFILE => fopen('data:,body', 'r'), CURLOPT_FILE => $saved = tmpfile()]);
curl_exec($curl);
rewind($saved);
echo stream_get_contents($saved);
?>
--EXPECT--
GET /new a
bool(true)
int(1)
string(17) "GET /new HTTP/1.1"
POST /post a a=1
POST /post a 
Content-Disposition: form-data; name="list"

1

Content-Disposition: form-data; name="list"

2

Content-Disposition: form-data; name="file"; filename="name"
Content-Type: a/b

text
--

int(3)
PUT /put body
