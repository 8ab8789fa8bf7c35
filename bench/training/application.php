<?php
// application.php PROJECT REQUESTS
// Serves requests with framework.php and the classes that generate.php has written. It trains the optimised build, so
// what matters is that it spends its time as applications do, and not how long it takes.

declare(strict_types=1);

namespace Training;

require __DIR__ . '/framework.php';

const PAGE = '<h1>{{ title }}</h1><ul>{% for item in items %}<li id="i{{ item.id }}"><a href="/items/{{ item.slug }}">{{ item.title }}</a>
    {% if item.meta.open %}<em>{{ item.status }}</em>{% end %}{% for tag in item.tags %} <b>{{ tag }}</b>{% end %} {{ item.price }}</li>{% end %}</ul>';
const NAMES = 'id title slug status author price tags summary locale meta a b c d e f g h i j k l m n o p q r s t';
const WORDS = ['river', 'Garden', 'ticket_office', 'lamp', 'Straße', 'north & south', 'paper', 'window'];

function row(int $id): array
{
    $word = fn (int $step): string => WORDS[$id * $step % count(WORDS)];
    return [
        'id' => $id, 'title' => " {$word(1)} {$word(3)} $id ", 'slug' => mb_strtolower("{$word(5)}-{$word(2)}-$id"),
        'status' => ['draft', 'review', 'published', 'gone'][$id % 4], 'author' => $word(7), 'price' => round($id * 1.37, 2),
        'tags' => array_unique([$word(1), $word(2), '', $word(6)]), 'locale' => $id % 3 ? 'de' : 'en',
    ];
}

$modules = glob("$argv[1]/*/autoload.php");
foreach ($modules as $file) {
    is_file($file) && require_once $file;
}
set_error_handler(fn (int $level, string $message): bool => !(error_reporting() & $level) || throw new \ErrorException($message));

$container = new Container();
$settings = $container->get(Settings::class);
$hooks = $container->get(Hooks::class);
$hooks->add('title', fn (?string $text): string => ucwords((string) $text));
$hooks->add('slug', 'strval', 20);
$hooks->add('author', fn (mixed $value, int $id, Step $step): mixed => $id % 5 ? $value : $step->getName(), 5, 3);
foreach (array_keys($modules) as $module) {
    $options = ['label' => "Module $module", 'enabled' => $module % 2 === 0, 'limits' => ['low' => 1, 'high' => 2.5]];
    $settings->merge(json_decode(json_encode(['fields' => ["module$module" => ['extra' => $options, 'note' => $options]]]), true));
    $settings["fields.module$module.note.enabled"] = false;
}

$router = new Router();
$router->add('/modules/{module}/items', function (array $query, string $module) use ($container): string {
    $rows = array_map(row(...), range((int) $query['from'], $query['from'] + 5));
    for ($number = 0, $previous = null; $number < 12; $number++, $previous = $service) {
        $service = $container->get("Project\\Module$module\\Service$number");
        $service->next = $previous;
        foreach ($rows as $position => $row) {
            $rows[$position] = $service->run($row);
        }
    }
    usort($rows, fn (array $a, array $b): int => [$a['status'], $b['price']] <=> [$b['status'], $a['price']]);
    $items = array_map(fn (array $row): Model => new Model($row), unserialize(serialize($rows)));
    $items[0]->status = $items[0]->readStatus('new') . count($items[1]) . $items[2]->created_at . implode($items[0]->changes);
    return $container->get(Templates::class)->render(PAGE, ['title' => "Module $module", 'items' => $items]);
});
$router->add('/modules/{module}/source', function (array $query, string $module) use ($argv): string {
    $counts = [];
    $seen = new \SplObjectStorage();
    parse(file_get_contents("$argv[1]/Module$module/Service0.php"))->walk(function (Node $node) use (&$counts, $seen): void {
        $node instanceof Word ? $counts[$node->text] = ($counts[$node->text] ?? 0) + 1 : $seen[$node] = count($node->children);
    });
    arsort($counts);
    return json_encode([new Result('source', Level::Fine, array_slice($counts, 0, 20, true)), count($seen), @$counts['none']]);
});

// The first two requests load every class.
for ($request = 0; $request < (int) $argv[2]; $request++) {
    $first = $request < 2 ? $request : $request ** 2 % count($modules);
    for ($module = $first; $module < count($modules); $module += $request < 2 ? 2 : 13) {
        $kind = ($request + $module) % 17 ? (($request + $module) % 11 ? 'items' : 'source') : 'missing';
        try {
            echo $router->dispatch("/modules/$module/$kind?" . http_build_query(['from' => $request, 'sort' => ['by' => 'price']]));
        } catch (\RuntimeException $problem) {
            printf("%d %s in %s\n", $problem->getCode(), $problem->getMessage(), basename($problem->getTrace()[0]['file']));
        }
    }
}
