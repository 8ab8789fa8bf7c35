<?php
// Encodes nested messages in a binary format with variable-length integers, and decodes them again.

declare(strict_types=1);

enum Kind: int
{
    case Nothing = 0;
    case Number = 1;
    case Text = 2;
    case Items = 3;
    case Fields = 4;
}

function varint(int $number): string
{
    for ($bytes = ''; $number > 127; $number >>= 7) {
        $bytes .= chr($number & 127 | 128);
    }
    return $bytes . chr($number);
}

function encode(mixed $value): string
{
    if (!is_array($value)) {
        return match (true) {
            $value === null => chr(Kind::Nothing->value),
            is_int($value) => chr(Kind::Number->value) . varint($value << 1 ^ $value >> 63),
            default => chr(Kind::Text->value) . varint(strlen($value)) . $value,
        };
    }
    $isList = array_is_list($value);
    $bytes = chr(($isList ? Kind::Items : Kind::Fields)->value) . varint(count($value));
    foreach ($value as $key => $item) {
        $bytes .= ($isList ? '' : encode($key)) . encode($item);
    }
    return $bytes;
}

final class Decoder
{
    private int $position = 0;

    public function __construct(private readonly string $bytes) {}

    public function value(): mixed
    {
        $kind = Kind::from(ord($this->bytes[$this->position++]));
        if ($kind === Kind::Nothing) {
            return null;
        }
        $number = $this->varint();
        if ($kind === Kind::Number) {
            return $number >> 1 ^ -($number & 1);
        }
        if ($kind === Kind::Text) {
            $this->position += $number;
            return substr($this->bytes, $this->position - $number, $number);
        }
        for ($items = []; $number > 0; $number--) {
            $key = $kind === Kind::Fields ? $this->value() : count($items);
            $items[$key] = $this->value();
        }
        return $items;
    }

    private function varint(): int
    {
        for ($number = $shift = 0, $byte = 128; $byte > 127; $shift += 7) {
            $byte = ord($this->bytes[$this->position++]);
            $number |= ($byte & 127) << $shift;
        }
        return $number;
    }
}

mt_srand(2);
for ($size = $same = $id = 0; $id < 50000; $id++) {
    $message = ['id' => $id, 'sensor' => 'probe-' . $id % 50, 'parent' => $id % 3 ? null : -$id, 'readings' => []];
    for ($i = mt_rand(2, 8); $i > 0; $i--) {
        $message['readings'][] = ['at' => 1_700_000_000 + $id * $i, 'value' => mt_rand(-5000, 5000)];
    }
    $bytes = encode($message);
    $size += strlen($bytes);
    $same += (int) (new Decoder($bytes)->value() === $message);
}
echo "$size $same\n";
