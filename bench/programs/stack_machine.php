<?php
// A stack machine with an enum of operations, counting the steps of Collatz sequences.

enum Op
{
    case Push;
    case Load;
    case Store;
    case Add;
    case Multiply;
    case Divide;
    case Remainder;
    case JumpIfZero;
    case Jump;
    case Halt;
}

final class Machine
{
    /** @var array<int, int> */
    private array $stack = [];
    private int $depth = 0;

    /**
     * @param list<array{Op, int|string}> $program
     * @param array<string, int> $variables
     */
    public function run(array $program, array $variables): int
    {
        for ($next = 0;;) {
            [$op, $operand] = $program[$next++];
            if ($op === Op::Halt) {
                return $variables[$operand];
            }
            match ($op) {
                Op::Push => $this->push($operand),
                Op::Load => $this->push($variables[$operand]),
                Op::Store => $variables[$operand] = $this->pop(),
                Op::Add => $this->push($this->pop() + $operand),
                Op::Multiply => $this->push($this->pop() * $operand),
                Op::Divide => $this->push(intdiv($this->pop(), $operand)),
                Op::Remainder => $this->push($this->pop() % $operand),
                Op::JumpIfZero => $next = $this->pop() === 0 ? $operand : $next,
                Op::Jump => $next = $operand,
            };
        }
    }

    private function push(int $value): void
    {
        $this->stack[$this->depth++] = $value;
    }

    private function pop(): int
    {
        return $this->stack[--$this->depth];
    }
}

$program = [
    [Op::Push, 0], [Op::Store, 'steps'],
    [Op::Load, 'n'], [Op::Add, -1], [Op::JumpIfZero, 20],
    [Op::Load, 'steps'], [Op::Add, 1], [Op::Store, 'steps'],
    [Op::Load, 'n'], [Op::Remainder, 2], [Op::JumpIfZero, 16],
    [Op::Load, 'n'], [Op::Multiply, 3], [Op::Add, 1], [Op::Store, 'n'], [Op::Jump, 2],
    [Op::Load, 'n'], [Op::Divide, 2], [Op::Store, 'n'], [Op::Jump, 2],
    [Op::Halt, 'steps'],
];
$machine = new Machine();
for ($n = 1, $total = 0; $n <= 12000; $n++) {
    $total += $machine->run($program, ['n' => $n]);
}
echo $total, "\n";
