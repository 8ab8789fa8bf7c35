<?php
// What every random program starts with. Whatever happens is printed, with lines, traces and object ids.
set_error_handler(function ($level, $message, $file, $line) {
    echo "W$line $message\n";
    if (str_contains($message, '"trap"')) throw new LogicException('from the handler');
});
function show($value, $depth = 0): string {
    if (is_array($value)) {
        $text = '[';
        if ($depth < 2) foreach (array_slice($value, 0, 12, true) as $key => $item) $text .= var_export($key, true) . '=' . show($item, $depth + 1) . ',';
        return $text . count($value) . ']';
    }
    if (!is_object($value)) return var_export($value, true);
    return $value::class . '#' . spl_object_id($value) . ($depth < 2 ? show(get_mangled_object_vars($value), $depth + 1) : '');
}
function where(array $trace): string {
    $text = '';
    foreach ($trace as $frame) $text .= ' ' . $frame['function'] . ':' . ($frame['line'] ?? 0) . show($frame['args'] ?? [], 1);
    return $text;
}
function caught(Throwable $e) { echo 'E', $e->getLine(), ' ', $e->getMessage(), where($e->getTrace()), "\n"; }
function trace($value) { echo 'T', where(debug_backtrace()), "\n"; return $value; }
function same($value) { return $value; }
function half(float $x): float { return $x / 2; }
function pair($a, $b = 7) { return [$a, $b]; }
function bump(&$value, int $by = 1) { $value = is_int($value) ? $value + $by : $by; return $value; }
function push(array &$list, $item): int { $list[] = $item; return count($list); }
function counter() { static $count = 0; return ++$count; }
function shared($value) { global $m0; $old = $m0; $m0 = $value; return $old; }
function fail_if($condition) { if ($condition) throw new RuntimeException('failed'); return 1; }
function total(...$items) { return count($items); }
function others($first, ...$rest) { if (is_int($first)) $rest[] = $first; elseif (is_string($first)) trace($rest); return $rest; }
function passed($first) { $first = 1; return is_int($first) ? func_get_args() : []; }
function func_count($first = 1) { return func_num_args(); }
function upto(int $count, $item) { try { for ($i = 0; $i < $count; $i++) { $sent = yield $i => $item; $item = $sent ?? $i; } } finally { echo "G\n"; } return $count; }
function chained($items) { foreach ($items as $key => $item) yield $key => $item; return yield from upto(2, 'inner'); }
enum Suit: int { case Low = 0; case High = 1; function rank(): int { return match ($this) { self::Low => 1, self::High => 9 }; } }
interface Thing { function size(): int; }
final class Vector implements Thing {
    function __construct(public readonly float $x, public readonly float $y = 0) {}
    function plus(Vector $other): self { return new self($this->x + $other->x, $this->y + $other->y); }
    function size(): int { return $this->x > $this->y ? 1 : 2; }
}
class Box implements Thing {
    const LIMIT = 3;
    static $made = 0;
    static array $kept = [];
    public int $n = 0;
    public float $f = 0.5;
    public string $s = 'a';
    public array $a = [1, 2];
    public ?Box $o = null;
    public int $late;
    function __construct(public $m = null) { self::$made++; }
    function size(): int { return static::LIMIT + count($this->a); }
    function get() { return $this->m; }
    function set($value): static { $this->m = $value; return $this; }
    function swap($value) { $old = $this->m; $this->m = $value; return $old; }
    function link(?Box $other): void { $this->o = $other; }
    function reader() { return fn ($extra) => [$this->m, $extra]; }
    static function make($value) { return new static($value); }
}
class Wide extends Box { const LIMIT = 5; public $extra = 1; function get() { return $this->extra++; } }
class Noisy extends Box {
    function __destruct() { echo 'D', spl_object_id($this), ' ', spl_object_id(new stdClass), where(debug_backtrace(2, 2)), "\n"; if ($this->m === 3) throw new DomainException('from a destructor'); }
}
class Meddler extends Box { function __destruct() { Box::$kept = [Box::$made]; $GLOBALS['i1'] = 2; } }
class Hooked extends Box { public int $n = 0 { get => $this->n + 1; set { echo "H\n"; $this->n = $value; } } }
class Magic extends Box implements ArrayAccess, Countable {
    function __construct($m = null) { parent::__construct($m); unset($this->f); }
    function __get($name) { echo "get $name\n"; return 1.5; }
    function __set($name, $value) { echo "set $name\n"; }
    function __call($name, $arguments) { return count($arguments); }
    function __toString(): string { return 'magic'; }
    function offsetExists($key): bool { return $key === 1; }
    function offsetGet($key): mixed { return $key; }
    function offsetSet($key, $value): void { $this->m = $value; }
    function offsetUnset($key): void {}
    function count(): int { return 4; }
}
function tally($item, int &$sum = 3) { $sum += (int) is_array($item); return $sum; }
function gather(int $first, $second = 5, ...$rest) { return $first + count($rest) + func_num_args() + (int) is_object($second); }
