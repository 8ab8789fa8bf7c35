<?php
// Keeps an ordered map in an AVL tree of objects, under insertions and range sums.

declare(strict_types=1);

final class Branch
{
    public ?Branch $left = null;
    public ?Branch $right = null;
    public int $height = 1;

    public function __construct(public readonly int $key, public int $count) {}

    public function tilt(): int { return ($this->left?->height ?? 0) - ($this->right?->height ?? 0); }

    public function measured(): self
    {
        $this->height = 1 + max($this->left?->height ?? 0, $this->right?->height ?? 0);
        return $this;
    }

    public function turnedRight(): self
    {
        $top = $this->left;
        $this->left = $top->right;
        $top->right = $this->measured();
        return $top->measured();
    }

    public function turnedLeft(): self
    {
        $top = $this->right;
        $this->right = $top->left;
        $top->left = $this->measured();
        return $top->measured();
    }
}

function insert(?Branch $node, int $key): Branch
{
    if ($node === null) {
        return new Branch($key, 1);
    }
    match ($key <=> $node->key) {
        -1 => $node->left = insert($node->left, $key),
        1 => $node->right = insert($node->right, $key),
        0 => $node->count++,
    };
    $tilt = $node->measured()->tilt();
    if ($tilt > 1) {
        $node->left = $node->left->tilt() < 0 ? $node->left->turnedLeft() : $node->left;
        return $node->turnedRight();
    }
    if ($tilt < -1) {
        $node->right = $node->right->tilt() > 0 ? $node->right->turnedRight() : $node->right;
        return $node->turnedLeft();
    }
    return $node;
}

function between(?Branch $node, int $low, int $high): int
{
    if (!$node) {
        return 0;
    }
    return ($node->key > $low ? between($node->left, $low, $high) : 0) + ($node->key < $high ? between($node->right, $low, $high) : 0)
        + ($node->key >= $low && $node->key <= $high ? $node->count : 0);
}

for ($root = null, $state = 7, $sum = 0, $step = 0; $step < 300000; $step++) {
    $state = $state * 48271 % 2147483647;
    $root = insert($root, $state % 20000);
    $sum += $step % 8 ? 0 : between($root, $state % 19000, $state % 19000 + 40);
}
echo $root->height, ' ', $sum, "\n";
