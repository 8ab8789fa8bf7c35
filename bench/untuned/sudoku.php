<?php
// Solves puzzles by backtracking over bit masks, always at the cell with the fewest candidates.

declare(strict_types=1);

final class Board
{
    private array $rows;
    private array $columns;
    private array $boxes;
    public int $guesses = 0;

    /** @param list<int> $cells */
    public function __construct(public array $cells)
    {
        $this->rows = $this->columns = $this->boxes = array_fill(0, 9, 0);
        foreach ($cells as $at => $digit) {
            if ($digit) {
                $this->toggle($at, 1 << $digit);
            }
        }
    }

    public function solve(): bool
    {
        [$best, $fewest, $choices] = [-1, 10, 0];
        foreach ($this->cells as $at => $digit) {
            if ($digit) {
                continue;
            }
            $free = ~($this->rows[intdiv($at, 9)] | $this->columns[$at % 9] | $this->boxes[self::box($at)]) & 0x3fe;
            for ($count = 0, $rest = $free; $rest; $rest &= $rest - 1) {
                $count++;
            }
            if ($count < $fewest) {
                [$best, $fewest, $choices] = [$at, $count, $free];
            }
        }
        for ($digit = 1; $best >= 0 && $digit <= 9; $digit++) {
            if ($choices & 1 << $digit) {
                $this->guesses++;
                $this->cells[$best] = $digit;
                $this->toggle($best, 1 << $digit);
                if ($this->solve()) {
                    return true;
                }
                $this->toggle($best, 1 << $digit);
                $this->cells[$best] = 0;
            }
        }
        return $best < 0;
    }

    private static function box(int $at): int { return intdiv($at, 27) * 3 + intdiv($at % 9, 3); }

    private function toggle(int $at, int $bit): void
    {
        $this->rows[intdiv($at, 9)] ^= $bit;
        $this->columns[$at % 9] ^= $bit;
        $this->boxes[self::box($at)] ^= $bit;
    }
}

$puzzle = '800000000003600000070090200050007000000045700000100030001000068008500010090000400';
for ($shift = 0; $shift < 9; $shift++) {
    $board = new Board(array_map(fn (string $digit): int => $digit ? ($digit + $shift) % 9 + 1 : 0, str_split($puzzle)));
    $board->solve();
    echo implode('', array_slice($board->cells, 0, 18)), ' ', $board->guesses, "\n";
}
