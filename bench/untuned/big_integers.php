<?php
// Integers of any size as lists of digits: a factorial, a power, and long division for the digits of e.

declare(strict_types=1);

final readonly class Natural
{
    private const BASE = 1_000_000_000;

    /** @param list<int> $digits the lowest first */
    public function __construct(private array $digits) {}

    public function plus(self $other): self
    {
        $sum = [];
        for ($i = 0, $carry = 0; $carry || $i < max(count($this->digits), count($other->digits)); $i++) {
            $carry += ($this->digits[$i] ?? 0) + ($other->digits[$i] ?? 0);
            $sum[] = $carry % self::BASE;
            $carry = intdiv($carry, self::BASE);
        }
        return new self($sum);
    }

    public function times(self $other): self
    {
        $product = array_fill(0, count($this->digits) + count($other->digits), 0);
        foreach ($other->digits as $i => $factor) {
            $carry = 0;
            foreach ($this->digits as $j => $digit) {
                $carry += $product[$i + $j] + $digit * $factor;
                $product[$i + $j] = $carry % self::BASE;
                $carry = intdiv($carry, self::BASE);
            }
            $product[$i + count($this->digits)] = $carry;
        }
        return self::trimmed($product);
    }

    public function over(int $divisor): self
    {
        $quotient = $this->digits;
        for ($i = count($quotient) - 1, $rest = 0; $i >= 0; $i--) {
            $rest = $rest * self::BASE + $quotient[$i];
            $quotient[$i] = intdiv($rest, $divisor);
            $rest %= $divisor;
        }
        return self::trimmed($quotient);
    }

    public function power(int $exponent): self
    {
        if ($exponent === 1) {
            return $this;
        }
        $root = $this->power($exponent >> 1);
        return $exponent & 1 ? $root->times($root)->times($this) : $root->times($root);
    }

    public function isZero(): bool { return $this->digits === []; }
    public function digest(): string { return md5(implode(',', $this->digits)); }

    /** @param list<int> $digits */
    private static function trimmed(array $digits): self
    {
        while ($digits && $digits[count($digits) - 1] === 0) {
            array_pop($digits);
        }
        return new self($digits);
    }
}

$factorial = new Natural([1]);
for ($n = 2; $n <= 9000; $n++) {
    $factorial = $factorial->times(new Natural([$n]));
}
$e = $term = new Natural([10])->power(18000);
for ($n = 1; !$term->isZero(); $n++) {
    $e = $e->plus($term = $term->over($n));
}
echo $factorial->digest(), ' ', new Natural([7])->power(60000)->digest(), ' ', $e->digest(), "\n";
