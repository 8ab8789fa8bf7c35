<?php
// Dijkstra's algorithm over a graph of objects, with a binary heap written in PHP.

final class Edge
{
    public function __construct(public readonly int $to, public readonly float $length) {}
}

final class Heap
{
    /** @var list<array{float, int}> */
    private array $items = [];

    public function isEmpty(): bool
    {
        return $this->items === [];
    }

    public function push(float $priority, int $node): void
    {
        for ($i = count($this->items); $i > 0 && $this->items[$parent = ($i - 1) >> 1][0] > $priority; $i = $parent) {
            $this->items[$i] = $this->items[$parent];
        }
        $this->items[$i] = [$priority, $node];
    }

    /** @return array{float, int} */
    public function pop(): array
    {
        $top = $this->items[0];
        $last = array_pop($this->items);
        $size = count($this->items);
        for ($i = 0; ($child = 2 * $i + 1) < $size; $i = $child) {
            if ($child + 1 < $size && $this->items[$child + 1][0] < $this->items[$child][0]) {
                $child++;
            }
            if ($this->items[$child][0] >= $last[0]) {
                break;
            }
            $this->items[$i] = $this->items[$child];
        }
        if ($size > 0) {
            $this->items[$i] = $last;
        }
        return $top;
    }
}

/** @param list<list<Edge>> $graph */
function farthest(array $graph, int $start): float
{
    $distance = array_fill(0, count($graph), INF);
    $heap = new Heap();
    $heap->push($distance[$start] = $longest = 0.0, $start);
    while (!$heap->isEmpty()) {
        [$reached, $node] = $heap->pop();
        if ($reached > $distance[$node]) {
            continue;
        }
        $longest = $reached;
        foreach ($graph[$node] as $edge) {
            if ($reached + $edge->length < $distance[$edge->to]) {
                $heap->push($distance[$edge->to] = $reached + $edge->length, $edge->to);
            }
        }
    }
    return $longest;
}

mt_srand(11);
$graph = [];
for ($i = 0; $i < 5000 * 6; $i++) {
    $graph[intdiv($i, 6)][] = new Edge(mt_rand(0, 4999), mt_rand(1, 1000) / 10);
}
for ($start = 0, $total = 0.0; $start < 150; $start++) {
    $total += farthest($graph, $start);
}
printf("%.1f\n", $total);
