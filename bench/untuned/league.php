<?php
// Plays seasons of a league, ranks the table after each round, and counts the champions.

declare(strict_types=1);

const TEAMS = 18;

/** @return list<list<array{int, int}>> */
function fixtures(): array
{
    $circle = range(1, TEAMS - 1);
    for ($rounds = []; count($rounds) < 2 * (TEAMS - 1); $circle[] = array_shift($circle)) {
        $order = [0, ...$circle];
        $rounds[] = array_map(fn (int $i): array => [$order[$i], $order[TEAMS - 1 - $i]], range(0, TEAMS / 2 - 1));
    }
    return $rounds;
}

function goals(float $attack): int
{
    for ($goals = $chance = 0; $chance < 8; $chance++) {
        $goals += mt_rand(0, 999) < 170 * $attack ? 1 : 0;
    }
    return $goals;
}

function record(array &$row, int $scored, int $conceded): void
{
    $row['for'] += $scored;
    $row['against'] += $conceded;
    $row['points'] += match ($scored <=> $conceded) { 1 => 3, 0 => 1, -1 => 0 };
    $row['form'] = substr($row['form'] . 'LDW'[($scored <=> $conceded) + 1], -5);
}

mt_srand(8);
$titles = $leads = [];
for ($season = 0; $season < 1100; $season++) {
    $table = [];
    for ($team = 0; $team < TEAMS; $team++) {
        $table[] = ['name' => "Team $team", 'attack' => 0.8 + $team / 40, 'points' => 0, 'for' => 0, 'against' => 0, 'form' => ''];
    }
    foreach (fixtures() as $round) {
        foreach ($round as [$home, $away]) {
            [$ours, $theirs] = [goals($table[$home]['attack'] * 1.1), goals($table[$away]['attack'])];
            record($table[$home], $ours, $theirs);
            record($table[$away], $theirs, $ours);
        }
        $ranking = $table;
        usort($ranking, fn (array $a, array $b): int => $b['points'] <=> $a['points']
            ?: $b['for'] - $b['against'] <=> $a['for'] - $a['against'] ?: strcmp($a['name'], $b['name']));
        $leads[$ranking[0]['form']] = ($leads[$ranking[0]['form']] ?? 0) + 1;
    }
    $titles[$ranking[0]['name']] = ($titles[$ranking[0]['name']] ?? 0) + 1;
}
arsort($titles);
echo json_encode(array_slice($titles, 0, 3)), ' ', $leads['WWWWW'], "\n";
