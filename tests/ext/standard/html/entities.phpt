--TEST--
Markup is escaped, and references are read back
--FILE--
<?php
echo htmlspecialchars("<a href='x'>&amp; &bogus; \xff", double_encode: false), "\n";
echo htmlentities('é€<⃒', ENT_HTML5), ' ', html_entity_decode('&eacute;&#x20AC;&apos;&#0;'), "\n";
var_dump(htmlspecialchars("\xff", ENT_QUOTES));
--EXPECT--
&lt;a href=&#039;x&#039;&gt;&amp; &amp;bogus; �
&eacute;&euro;&nvlt; é€&apos;&#0;
string(0) ""
