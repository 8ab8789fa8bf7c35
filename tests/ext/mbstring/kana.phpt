--TEST--
mb_convert_kana() changes widths and syllabaries
--FILE--
<?php
foreach (['KV', 'HV', 'k', 'h', 'c', 'C', 'as', 'RN'] as $mode) echo mb_convert_kana('ﾊﾟｶﾞパがＡ１　a1', $mode), "\n";
--EXPECT--
パガパがＡ１　a1
ぱがパがＡ１　a1
ﾊﾟｶﾞﾊﾟがＡ１　a1
ﾊﾟｶﾞパｶﾞＡ１　a1
ﾊﾟｶﾞぱがＡ１　a1
ﾊﾟｶﾞパガＡ１　a1
ﾊﾟｶﾞパがA1 a1
ﾊﾟｶﾞパがＡ１　ａ１
