<?php

declare(strict_types=1);

enum Habitat: string
{
    case Savanna = 'the savanna';
    case Arctic = 'the Arctic';
    case Forest = 'the forest';
}

final readonly class Animal
{
    public function __construct(public string $name, public Habitat $habitat, public float $tuskMetres)
    {
    }
}

/** @return Generator<int, Animal> */
function longestFirst(Animal ...$animals): Generator
{
    usort($animals, fn (Animal $a, Animal $b): int => $b->tuskMetres <=> $a->tuskMetres);
    yield from $animals;
}

printf("Hello from Tusk, running PHP %d.%d.\n\n", PHP_MAJOR_VERSION, PHP_MINOR_VERSION);

$animals = longestFirst(
    new Animal('walrus', Habitat::Arctic, 1.0),
    new Animal('elephant', Habitat::Savanna, 2.4),
    new Animal('wild boar', Habitat::Forest, 0.2),
    new Animal('narwhal', Habitat::Arctic, 3.0),
);
foreach ($animals as $animal) {
    $tusk = str_repeat('=', (int) round($animal->tuskMetres * 10)) . '>';
    printf("%-10s %-31s %.1f m, in %s\n", $animal->name |> ucfirst(...), $tusk, $animal->tuskMetres, $animal->habitat->value);
}
