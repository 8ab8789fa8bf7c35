--TEST--
An attribute is checked when it is instantiated
--FILE--
<?php
#[Attribute(Attribute::TARGET_FUNCTION)]
class Route { function __construct(public string $path) {} }
#[Route(path: '/')] function once() {}
#[Route('/a'), Route('/b')] function twice() {}
#[Route('/')] class Misplaced {}
foreach ([new ReflectionFunction('once'), new ReflectionFunction('twice'), new ReflectionClass('Misplaced')] as $reflector) {
    try {
        echo $reflector->getAttributes()[0]->newInstance()->path, "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
?>
--EXPECT--
/
Attribute "Route" must not be repeated
Attribute "Route" cannot target class (allowed targets: function)
