--TEST--
A suspended fiber in a cycle is unwound through finally, not catch
--FILE--
<?php
$fiber = new Fiber(function () {
    $self = Fiber::getCurrent();
    try {
        Fiber::suspend();
    } catch (Throwable) {
        echo "caught\n";
    } finally {
        echo "finally\n";
    }
});
$fiber->start();
$fiber = null;
echo "collecting\n";
gc_collect_cycles();
echo "done\n";
?>
--EXPECT--
collecting
finally
done
