--TEST--
Rewrite variables reach only links and forms of this site, even when a tag is split
--INI--
url_rewriter.tags="a=href,form="
--FILE--
<?php
output_add_rewrite_var('id', 'a"b');
echo '<a href="page?x=1#top">1 < 2</a> <A title="a > b" HREF=next> <a href="//localhost/x"> <a href="#top"> <a hr';
ob_flush();
echo 'ef="split"> <form action="mailto:ann"> <form>', "\n";
ob_flush();
output_reset_rewrite_vars();
echo '<a href="plain">', ob_list_handlers()[0], "\n";
--EXPECT--
<a href="page?x=1&id=a%22b#top">1 < 2</a> <A title="a > b" HREF=next?id=a%22b> <a href="//localhost/x"> <a href="#top"> <a href="split?id=a%22b"> <form action="mailto:ann"> <form><input type="hidden" name="id" value="a&quot;b" />
<a href="plain">URL-Rewriter
