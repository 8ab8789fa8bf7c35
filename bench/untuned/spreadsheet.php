<?php
// A spreadsheet whose formulas are closures: it edits cells, and recalculates those that depend on them.

declare(strict_types=1);

final class Sheet
{
    /** @var array<string, Closure(self): float> */
    private array $formulas = [];
    /** @var array<string, float> */
    private array $values = [];
    /** @var array<string, array<string, true>> */
    private array $readers = [];
    private ?string $reader = null;

    public function set(string $cell, Closure $formula): void
    {
        $this->formulas[$cell] = $formula;
        $this->invalidate($cell);
    }

    public function get(string $cell): float
    {
        if ($this->reader !== null) {
            $this->readers[$cell][$this->reader] = true;
        }
        if (!isset($this->values[$cell])) {
            [$outer, $this->reader] = [$this->reader, $cell];
            $this->values[$cell] = $this->formulas[$cell]($this);
            $this->reader = $outer;
        }
        return $this->values[$cell];
    }

    private function invalidate(string $cell): void
    {
        unset($this->values[$cell]);
        foreach ($this->readers[$cell] ?? [] as $reader => $_) {
            if (isset($this->values[$reader])) {
                $this->invalidate($reader);
            }
        }
    }
}

const ROWS = 200;

mt_srand(3);
$sheet = new Sheet();
$sheet->set('D0', fn (): float => 0.0);
for ($row = 1; $row <= ROWS; $row++) {
    $above = $row - 1;
    $sheet->set("A$row", fn (): float => $row % 7 + 1.0);
    $sheet->set("B$row", fn (): float => 9.5 + $row % 13);
    $sheet->set("C$row", fn (Sheet $s): float => $s->get("A$row") * $s->get("B$row") * ($s->get("A$row") > 5 ? 0.9 : 1));
    $sheet->set("D$row", fn (Sheet $s): float => $s->get("D$above") + $s->get("C$row"));
}
$sum = 0.0;
for ($edit = 0; $edit < 14000; $edit++) {
    $amount = mt_rand(1, 9);
    $sheet->set('A' . mt_rand(1, ROWS), fn (): float => $amount);
    $sum += $sheet->get('D' . ROWS);
}
printf("%.1f\n", $sum);
