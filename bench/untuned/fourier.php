<?php
// Filters a signal through a recursive Fourier transform on immutable complex numbers.

declare(strict_types=1);

final readonly class Complex
{
    public function __construct(public float $real, public float $imaginary = 0.0) {}

    public static function onCircle(float $angle): self { return new self(cos($angle), sin($angle)); }
    public function plus(self $other): self { return new self($this->real + $other->real, $this->imaginary + $other->imaginary); }
    public function minus(self $other): self { return new self($this->real - $other->real, $this->imaginary - $other->imaginary); }

    public function times(self $other): self
    {
        return new self($this->real * $other->real - $this->imaginary * $other->imaginary, $this->real * $other->imaginary + $this->imaginary * $other->real);
    }
}

/**
 * @param list<Complex> $samples
 * @return list<Complex>
 */
function transform(array $samples, int $sign): array
{
    $count = count($samples);
    if ($count === 1) {
        return $samples;
    }
    $halves = [[], []];
    foreach ($samples as $index => $sample) {
        $halves[$index & 1][] = $sample;
    }
    [$even, $odd, $low, $high] = [transform($halves[0], $sign), transform($halves[1], $sign), [], []];
    foreach ($odd as $index => $value) {
        $turned = Complex::onCircle($sign * 2 * M_PI * $index / $count)->times($value);
        $low[] = $even[$index]->plus($turned);
        $high[] = $even[$index]->minus($turned);
    }
    return [...$low, ...$high];
}

const SIZE = 2048;
for ($round = 1, $energy = 0.0; $round <= 50; $round++) {
    $spectrum = transform(array_map(fn (int $at): Complex => new Complex(sin($at * $round / 40) + $at % 7 / 10), range(0, SIZE - 1)), -1);
    for ($index = 200; $index < SIZE - 200; $index++) {
        $spectrum[$index] = new Complex(0);
    }
    $energy += array_reduce(transform($spectrum, 1), fn (float $sum, Complex $value): float => $sum + ($value->real / SIZE) ** 2, 0.0);
}
printf("%.4f\n", $energy);
