<?php
// Plays Connect Four against itself, by negamax with pruning.

declare(strict_types=1);

enum Player: int
{
    case Red = 1;
    case Yellow = 2;

    public function other(): self { return $this === self::Red ? self::Yellow : self::Red; }
}

final class Board
{
    public const WIDTH = 7;
    public const HEIGHT = 6;
    private const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

    /** @var list<list<Player>> from the bottom */
    private array $columns = [[], [], [], [], [], [], []];

    public function hasRoom(int $column): bool { return count($this->columns[$column]) < self::HEIGHT; }
    public function drop(int $column, Player $player): void { $this->columns[$column][] = $player; }
    public function takeBack(int $column): void { array_pop($this->columns[$column]); }

    /** The longest line through the top piece of a column. */
    public function longestLine(int $column): int
    {
        $row = count($this->columns[$column]) - 1;
        $player = $this->columns[$column][$row];
        $longest = 1;
        foreach (self::DIRECTIONS as [$right, $up]) {
            $length = 1 + $this->run($column, $row, $right, $up, $player) + $this->run($column, $row, -$right, -$up, $player);
            $longest = max($longest, $length);
        }
        return $longest;
    }

    private function run(int $column, int $row, int $right, int $up, Player $player): int
    {
        for ($length = 0; ($this->columns[$column += $right][$row += $up] ?? null) === $player; $length++);
        return $length;
    }
}

/** @return array{int, ?int} the score, and the best column */
function choose(Board $board, Player $player, int $depth, int $alpha = -1000, int $beta = 1000): array
{
    $best = null;
    foreach ([3, 2, 4, 1, 5, 0, 6] as $column) {
        if (!$board->hasRoom($column)) {
            continue;
        }
        $board->drop($column, $player);
        $line = $board->longestLine($column);
        $score = $line >= 4 ? 100 + $depth : ($depth === 0 ? $line : -choose($board, $player->other(), $depth - 1, -$beta, -$alpha)[0]);
        $board->takeBack($column);
        if ($best === null || $score > $alpha) {
            [$alpha, $best] = [max($alpha, $score), $column];
        }
        if ($alpha >= $beta) {
            break;
        }
    }
    return [$best === null ? 0 : $alpha, $best];
}

foreach (range(0, 3) as $opening) {
    $board = new Board();
    $board->drop($opening, $player = Player::Red);
    while (($column = choose($board, $player = $player->other(), 6)[1]) !== null) {
        $board->drop($column, $player);
        echo $column;
        if ($board->longestLine($column) >= 4) {
            break;
        }
    }
    echo "\n";
}
