--TEST--
A proxy calls its factory at the first use of a lazy property
--FILE--
<?php
class User { public int $id; public string $name = 'none'; }
$user = (new ReflectionClass(User::class))->newLazyProxy(function () {
    echo "loading\n";
    return new User;
});
(new ReflectionProperty(User::class, 'id'))->setRawValueWithoutLazyInitialization($user, 7);
echo $user->id, "\n", $user->name, "\n", $user->name, "\n";
?>
--EXPECT--
7
loading
none
none
