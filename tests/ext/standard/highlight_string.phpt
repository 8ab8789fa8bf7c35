--TEST--
highlight_string colours and escapes source
--FILE--
<?php
echo highlight_string('a<b <?php /* c */ echo "x $y", f(1); ?> z', true), "\n";
--EXPECT--
<pre><code style="color: #000000">a&lt;b <span style="color: #0000BB">&lt;?php </span><span style="color: #FF8000">/* c */ </span><span style="color: #007700">echo </span><span style="color: #DD0000">"x </span><span style="color: #0000BB">$y</span><span style="color: #DD0000">"</span><span style="color: #007700">, </span><span style="color: #0000BB">f</span><span style="color: #007700">(</span><span style="color: #0000BB">1</span><span style="color: #007700">); </span><span style="color: #0000BB">?&gt;</span> z</code></pre>
