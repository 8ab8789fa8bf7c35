--TEST--
A class is exported with its members
--FILE--
<?php
abstract class Shape implements Countable {
    final protected const int SIDES = 3;
    public private(set) string $name = 'shape';
    public int $area { get => 1; }
    abstract static function make(int|float $size = self::SIDES, &...$rest): ?static;
}
echo preg_replace('/@@ \S+/', '@@', new ReflectionClass(Shape::class));
?>
--EXPECT--
Class [ <user> <iterateable> abstract class Shape implements Countable ] {
  @@ 2-7

  - Constants [1] {
    Constant [ final protected int SIDES ] { 3 }
  }

  - Static properties [0] {
  }

  - Static methods [1] {
    Method [ <user> abstract static public method make ] {
      @@ 6 - 6

      - Parameters [2] {
        Parameter #0 [ <optional> int|float $size = self::SIDES ]
        Parameter #1 [ <optional> &...$rest ]
      }
      - Return [ ?static ]
    }
  }

  - Properties [2] {
    Property [ final public private(set) string $name = 'shape' ]
    Property [ public virtual int $area { get; } ]
  }

  - Methods [1] {
    Method [ <internal:Core, inherits Countable> abstract public method count ] {

      - Parameters [0] {
      }
      - Tentative return [ int ]
    }
  }
}
