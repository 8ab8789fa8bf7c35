<?php
class Item
{
    public function __construct(private string $name, protected int $price) {}
}

$price = 40;
$basket = ['item' => new Item('tea', $price + 2), 'count' => 1];
$copy = unserialize(serialize($basket));
