<?php
// The parts that web frameworks share, in small: hooks, a container, a router, models and templates.

declare(strict_types=1);

namespace Training;

enum Level: int
{
    case Fine = 0;
    case Notice = 1;
    case Problem = 2;
}

final class Result implements \JsonSerializable, \Stringable
{
    /** @param array<string, mixed> $context */
    public function __construct(public readonly string $source, private Level $level, private array $context = []) {}

    public function isProblem(): bool { return $this->level === Level::Problem; }

    public function with(string $key, mixed $value): static
    {
        $copy = clone $this;
        $copy->context[$key] = $value;
        return $copy;
    }

    public function __toString(): string { return "$this->source: {$this->level->name} " . implode(',', array_keys($this->context)); }
    public function jsonSerialize(): array { return get_object_vars($this); }
}

final class Hooks
{
    /** @var array<string, array<int, list<array{function: callable, count: int}>>> */
    private array $callbacks = [];

    public function add(string $name, callable $callback, int $priority = 10, int $count = 1): void
    {
        $this->callbacks[$name][$priority][] = ['function' => $callback, 'count' => $count];
        ksort($this->callbacks[$name]);
    }

    public function filter(string $name, mixed $value, mixed ...$arguments): mixed
    {
        foreach ($this->callbacks[$name] ?? [] as $group) {
            foreach ($group as $entry) {
                $value = call_user_func_array($entry['function'], array_slice([$value, ...$arguments], 0, $entry['count']));
            }
        }
        return $value;
    }
}

interface Step
{
    public function getName(): string;
    public function supports(array $row): bool;
    public function apply(array $row): array;
}

trait Counts
{
    private int $uses = 0;

    public function supports(array $row): bool { return ++$this->uses % 3 !== 0 && isset($row['id']); }
}

abstract class Service implements Step
{
    protected const DEPTH = 2;

    /** @var list<string> */
    protected array $calls = [];
    public ?Step $next = null;
    private array $memory = [];

    public function __construct(protected Hooks $hooks, private readonly Settings $settings, int $size = 8) {}

    public function supports(array $row): bool { return !empty($row['tags']); }
    public function run(array $row): array { return $this->apply($this->prepare($row)); }
    protected function getOptions(): array { return $this->settings->get('fields.' . static::PREFIX, []); }

    protected function remember(string $group, int $key, ?bool &$found = null): void
    {
        $found = isset($this->memory[$group][$key % 32]);
        $this->memory[$group][$key % 32] = true;
    }

    abstract protected function prepare(array $row): array;
}

final class Settings implements \ArrayAccess
{
    private array $tree = [];

    public function merge(array $other): void { $this->tree = array_replace_recursive($this->tree, $other); }

    public function get(string $path, mixed $default = null): mixed
    {
        $node = $this->tree;
        foreach (explode('.', $path) as $key) {
            if (!is_array($node) || !array_key_exists($key, $node)) {
                return $default;
            }
            $node = $node[$key];
        }
        return $node;
    }

    public function offsetSet(mixed $path, mixed $value): void
    {
        $node = &$this->tree;
        foreach (explode('.', $path) as $key) {
            $node = &$node[$key];
        }
        $node = $value;
    }

    public function offsetExists(mixed $path): bool { return $this->get($path) !== null; }
    public function offsetGet(mixed $path): mixed { return $this->get($path); }
    public function offsetUnset(mixed $path): void { unset($this->tree[$path]); }
}

#[\AllowDynamicProperties]
final class Options
{
    public const DEFAULTS = ['label' => '', 'public' => false, 'parent' => null, 'supports' => [], 'order' => 0];

    public $label, $public, $parent, $supports, $order;

    public function __construct(array $values)
    {
        foreach ($values as $name => $value) {
            $this->$name = $value;
        }
    }
}

final class Container
{
    /** @var array<string, object> */
    private array $shared = [];

    public function get(string $class): object { return $this->shared[$class] ??= $this->make($class); }

    public function make(string $class): object
    {
        if (!class_exists($class)) {
            throw new \OutOfBoundsException(sprintf('There is no service "%s".', $class));
        }
        $reflection = new \ReflectionClass($class);
        $arguments = [];
        foreach ($reflection->getConstructor()?->getParameters() ?? [] as $parameter) {
            $type = $parameter->getType();
            $arguments[] = $type instanceof \ReflectionNamedType && !$type->isBuiltin() ? $this->get($type->getName()) : $parameter->getDefaultValue();
        }
        return str_contains((string) $reflection->getDocComment(), 'step') ? new $class(...$arguments) : $reflection->newInstanceArgs($arguments);
    }
}

final class Router
{
    /** @var array<string, \Closure> */
    private array $routes = [];

    public function add(string $path, \Closure $action): void
    {
        $this->routes['#^' . preg_replace_callback('/\{(\w+)\}/', fn (array $found): string => "(?P<$found[1]>[^/]+)", $path) . '$#'] = $action;
    }

    public function dispatch(string $url): string
    {
        parse_str(parse_url($url, PHP_URL_QUERY) ?? '', $query);
        foreach ($this->routes as $pattern => $action) {
            if (preg_match($pattern, rawurldecode(parse_url($url, PHP_URL_PATH)), $found)) {
                return $action($query, ...array_filter($found, 'is_string', ARRAY_FILTER_USE_KEY));
            }
        }
        throw new \RuntimeException("No route for $url", 404);
    }
}

final class Model implements \IteratorAggregate, \Countable
{
    private array $original;

    public function __construct(private array $attributes) { $this->original = $attributes; }

    public function __get(string $name): mixed
    {
        $method = 'get' . str_replace(' ', '', ucwords(str_replace('_', ' ', $name)));
        return method_exists($this, $method) ? $this->$method() : $this->attributes[$name] ?? null;
    }

    public function __set(string $name, mixed $value): void { $this->attributes[$name] = $value; }
    public function __isset(string $name): bool { return isset($this->attributes[$name]); }
    public function __call(string $name, array $arguments): mixed { return $this->{lcfirst(substr($name, 4))} ?? $arguments[0]; }
    public function getCreatedAt(): string { return new \DateTimeImmutable('2024-01-05 10:00:00')->modify("+{$this->attributes['id']} days")->format('D, d M Y'); }
    public function getChanges(): array { return array_keys(array_filter($this->attributes, fn ($value, $key) => $value !== ($this->original[$key] ?? null), ARRAY_FILTER_USE_BOTH)); }
    public function getIterator(): \Generator { yield from $this->attributes; }
    public function count(): int { return count($this->attributes); }
}

/** Turns "{{ a.b }}", "{% for x in y %}" and "{% if x %}" into PHP. */
final class Templates
{
    /** @var array<string, \Closure> */
    private array $compiled = [];

    public function render(string $source, array $context): string
    {
        ob_start();
        try {
            ($this->compiled[md5($source)] ??= eval('return static function (array $context): void {' . $this->compile($source) . '};'))($context);
        } finally {
            $page = ob_get_clean();
        }
        return $page;
    }

    public function compile(string $source): string
    {
        $code = '';
        foreach (preg_split('/(\{[{%].*?[%}]\})/s', $source, flags: PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_NO_EMPTY) as $piece) {
            $words = preg_split('/\s+/', trim($piece, '{}% '));
            $value = '\Training\Templates::find($context, ' . var_export(end($words), true) . ')';
            $code .= match (true) {
                $piece[0] !== '{' => 'echo ' . var_export($piece, true) . ';',
                $piece[1] === '{' => "echo htmlspecialchars((string) $value);",
                $words[0] === 'for' => "foreach ($value as \$context['$words[1]']) {",
                $words[0] === 'if' => "if ($value) {",
                default => '}',
            };
        }
        return $code;
    }

    public static function find(mixed $value, string $path): mixed
    {
        for ($key = strtok($path, '.'); $key !== false; $key = strtok('.')) {
            $value = is_object($value) ? $value->$key : $value[$key] ?? null;
        }
        return $value;
    }
}

abstract class Node
{
    /** @var list<Node> */
    public array $children = [];
    public ?Node $parent = null;

    public function walk(callable $visit): void
    {
        $visit($this);
        foreach ($this->children as &$child) {
            $child->walk($visit);
        }
    }
}

final class Group extends Node {}

final class Word extends Node
{
    public function __construct(public string $text, public int $line) {}
}

/** Nests PHP's tokens by their brackets. */
function parse(string $source): Node
{
    $current = $root = new Group();
    foreach (token_get_all($source) as $token) {
        if (is_array($token)) {
            $token[0] === T_WHITESPACE || $current->children[] = new Word($token[1], $token[2]);
        } elseif (str_contains('([{', $token)) {
            $group = $current->children[] = new Group();
            [$group->parent, $current] = [$current, $group];
        } elseif (str_contains(')]}', $token)) {
            $current = $current->parent ?? $root;
        }
    }
    return $root;
}
