<?php
// Blurs a grey image, finds its edges, dithers it, and counts the white regions.

declare(strict_types=1);

const SIZE = 420;

final class Image
{
    /** @param list<list<float>> $rows */
    public function __construct(public array $rows) {}

    public static function from(Closure $shade): self
    {
        $rows = [];
        for ($y = 0; $y < SIZE; $y++) {
            for ($x = 0; $x < SIZE; $x++) {
                $rows[$y][$x] = $shade($x, $y);
            }
        }
        return new self($rows);
    }

    public function at(int $x, int $y): float { return $this->rows[max(0, min(SIZE - 1, $y))][max(0, min(SIZE - 1, $x))]; }

    /** @param list<list<float|int>> $kernel */
    public function convolved(array $kernel): self
    {
        return self::from(function (int $x, int $y) use ($kernel): float {
            $sum = 0.0;
            foreach ($kernel as $dy => $weights) {
                foreach ($weights as $dx => $weight) {
                    $sum += $weight * $this->at($x + $dx - 1, $y + $dy - 1);
                }
            }
            return $sum;
        });
    }

    public function dither(): void
    {
        for ($y = 0; $y < SIZE - 1; $y++) {
            for ($x = 1; $x < SIZE - 1; $x++) {
                $error = $this->rows[$y][$x] - ($this->rows[$y][$x] > 0.5 ? 1.0 : 0.0);
                $this->rows[$y][$x] -= $error;
                $this->rows[$y][$x + 1] += $error * 7 / 16;
                $this->rows[$y + 1][$x - 1] += $error * 3 / 16;
                $this->rows[$y + 1][$x] += $error * 6 / 16;
            }
        }
    }

    /** Paints the region black, and tells whether there was one. */
    public function flood(int $x, int $y): bool
    {
        for ($waiting = [[$x, $y]], $size = 0; $waiting;) {
            [$x, $y] = array_pop($waiting);
            if (($this->rows[$y][$x] ?? 0.0) > 0.5) {
                $this->rows[$y][$x] = 0.0;
                $size++;
                array_push($waiting, [$x + 1, $y], [$x - 1, $y], [$x, $y + 1], [$x, $y - 1]);
            }
        }
        return $size > 0;
    }
}

$image = Image::from(fn (int $x, int $y): float => (sin($x * $y / 900) + (($x >> 4) + ($y >> 4)) % 2 + 1) / 3);
$blurred = $image->convolved([[1 / 16, 1 / 8, 1 / 16], [1 / 8, 1 / 4, 1 / 8], [1 / 16, 1 / 8, 1 / 16]]);
$across = $blurred->convolved([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]]);
$down = $blurred->convolved([[-1, -2, -1], [0, 0, 0], [1, 2, 1]]);
$edges = Image::from(fn (int $x, int $y): float => min(1.0, sqrt($across->at($x, $y) ** 2 + $down->at($x, $y) ** 2)));
$edges->dither();
for ($regions = $pixel = 0; $pixel < SIZE * SIZE; $pixel++) {
    $regions += (int) $edges->flood($pixel % SIZE, intdiv($pixel, SIZE));
}
echo $regions, "\n";
