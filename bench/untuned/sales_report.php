<?php
// Groups, filters and ranks orders with the array functions, as a reporting script does.

declare(strict_types=1);

/** @return list<array{customer: string, region: string, lines: list<array{price: int, quantity: int}>}> */
function make_orders(int $count): array
{
    $orders = [];
    for ($i = 0; $i < $count; $i++) {
        $lines = [];
        for ($n = mt_rand(1, 6); $n > 0; $n--) {
            $lines[] = ['price' => mt_rand(100, 9000), 'quantity' => mt_rand(1, 4)];
        }
        $orders[] = ['customer' => 'c' . mt_rand(1, 300), 'region' => ['north', 'south', 'east', 'west'][$i % 4], 'lines' => $lines];
    }
    return $orders;
}

function report(array $orders, string $region, int $least): string
{
    $totals = [];
    foreach (array_filter($orders, fn (array $order): bool => $order['region'] !== $region) as $order) {
        $amounts = array_map(fn (array $line): int => $line['price'] * $line['quantity'], $order['lines']);
        $totals[$order['customer']] = ($totals[$order['customer']] ?? 0) + array_sum(array_filter($amounts, fn (int $amount): bool => $amount >= $least));
    }
    $rows = array_map(fn (string $name, int $total): array => compact('name', 'total'), array_keys($totals), $totals);
    usort($rows, fn (array $a, array $b): int => [$b['total'], $a['name']] <=> [$a['total'], $b['name']]);
    return implode("\n", array_map(fn (array $row): string => sprintf('%-6s %10.2f', $row['name'], $row['total'] / 100), array_slice($rows, 0, 20)));
}

mt_srand(1);
$orders = make_orders(4000);
for ($round = 0, $digest = ''; $round < 240; $round++) {
    $digest = md5($digest . report($orders, ['north', 'south', 'east'][$round % 3], $round * 10));
}
echo $digest, "\n";
