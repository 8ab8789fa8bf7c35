<?php

namespace App;

final class Product
{
    /** @param list<string> $tags */
    public function __construct(public int $id, private string $name, public float $price, public array $tags)
    {
    }

    public function getName(): string
    {
        return $this->name;
    }
}
