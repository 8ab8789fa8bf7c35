--TEST--
Transfers run side by side, and share cookies
--FILE--
<?php
require __DIR__ . '/server.inc';
$url = serve(3);
$share = curl_share_init();
curl_share_setopt($share, CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE);
$make = function ($path) use ($url, $share) {
    $curl = curl_init("$url/$path");
    curl_setopt_array($curl, [CURLOPT_SHARE => $share, CURLOPT_COOKIEFILE => '', CURLOPT_RETURNTRANSFER => true]);
    curl_setopt($curl, CURLOPT_PRIVATE, [$path]);
    return $curl;
};
echo curl_exec($make('first'));
$multi = curl_multi_init();
foreach (['a', 'b'] as $path) curl_multi_add_handle($multi, $make($path));
while (curl_multi_exec($multi, $running) === CURLM_OK && $running) curl_multi_select($multi);
for ($done = 0; $message = curl_multi_info_read($multi);) $done += $message['result'] === CURLE_OK;
foreach (curl_multi_get_handles($multi) as $curl) echo curl_getinfo($curl, CURLINFO_PRIVATE)[0], ': ', curl_multi_getcontent($curl);
var_dump($done, curl_share_init_persistent([CURL_LOCK_DATA_CONNECT, CURL_LOCK_DATA_DNS])->options);
?>
--EXPECT--
GET /first
a: GET /a seen=1
b: GET /b seen=1
int(2)
array(2) {
  [0]=>
  int(3)
  [1]=>
  int(5)
}
