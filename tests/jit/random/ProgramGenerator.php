<?php
// Writes a random program from a seed. A variable mostly keeps the type that its letter says, so that the code gets
// optimised, and now and then does not, so that it has to exit. Each statement is a line, which makes shrinking easy.

declare(strict_types=1);

final class ProgramGenerator
{
    private const KINDS = ['i', 'f', 's', 'a', 'o', 'm'];

    /** In a template, `{i}` is an expression of that kind (`{p}` names a property), `{$i}` a variable, and `{@i}` anything that can be assigned. */
    private const EXPRESSIONS = [
        'i' => ['({i} + {i})', '({i} - {i})', '({i} * {i})', '({i} % 7)', '({i} % ({i} | 1))', '({i} % 8)', '({i} % 1000003)', '({i} & {i})',
            '({i} ^ {i})', '({i} >> 2)', '({i} << ({i} & 63))', '(~{i})', 'count({a})', 'strlen({s})', '{o}->n', '{o}->size()', '({b} ? {i} : {i})',
            'abs({i})', 'intdiv({i}, 3)', 'max({i}, {i})', 'min({i}, {i})', '({i} <=> {i})', '({s} <=> {s})', '(int) {f}', '(int) {b}',
            'counter()', 'bump({@i})', 'push({@a}, {m})', '{$i}++', '--{$i}', '({$i} += {i})', 'ord({s}[0] ?? "x")', 'Box::$made',
            'spl_object_id({o})', 'Suit::from({i} & 1)->rank()', 'fail_if($k === {n})', 'total({m}, {m})', 'tally({m})', 'tally({m}, {@i})', 'gather({i})', 'gather({i}, {m}, {m}, {m})', 'gather({i}, more: {m})', 'total(...{a})',
            'count(others({m}, {m}))', 'count(others({m}, {m}, {m}))', 'count(passed({m}, {m}))', 'same({i}, {m})', 'func_count({m}, {m})', '{v}->size()',
            'match ({i} & 3) { 0 => {i}, 1, 2 => 5, default => -1 }', '({a}[{i} & 3] ?? 0)', '({o}->late ?? 2)', '(int) {s}', '{o}::LIMIT'],
        'f' => ['({f} + {f})', '({f} * {i})', '({f} - {i})', '({f} / ({f} ?: 3))', '({i} / ({i} ?: 2))', '({i} / 4)', '{o}->f', 'half({i})', 'half({f})',
            'sqrt(abs({f}))', 'floor({f})', 'max({f}, {f})', 'min({f}, 0.0)', '(float) {i}', '{v}->x', '({b} ? {f} : {i})', '(-{f})', '({f} ** 2)', '({f} ** ({i} % 3))', '({i} ** {f})'],
        's' => ['substr({s} . {s}, -9)', '({$s} . {i})', '"{$k}:{$i0}"', '{o}->s', 'chr({i} & 127)', '({s}[{i} & 1] ?? "")', 'strtoupper({s})',
            '(string) {i}', '({b} ? {s} : {s})', 'implode("", ["p", {i}])', 'trim({s})', 'get_class({o})', 'same({s})', '{$s}[0]', 'gettype({m})'],
        'a' => ['[{i}, {i}, {i}]', '[{m}, {m}]', '["x" => {m}, "y" => {i}]', '["y" => {i}]', '{o}->a', 'pair({m})', 'pair({o}, {s})',
            '[{s} => {m}]', '({b} ? {a} : {a})', 'array_slice({a}, 1)', 'Box::$kept', 'same({a})', '{o}->reader()({m})', '[{a}, [{i}]]',
            'array_map(fn ($x) => [$x, {$i}], array_slice({a}, 0, 3))', 'array_map(fn ($x) => {m}, {a})', 'array_map(fn ($x) => $x ?? {$i}, {a})',
            'array_map(fn ($x) => is_int($x) ? "$x:{$k}" : same($x), {a})', 'array_filter({a}, fn ($x) => {b})', 'array_filter({a}, fn ($x) => $x)',
            'array_filter({a}, fn ($x) => $x !== {$i} && is_int($x) && $x * {$i} > 1)', '({a} + {a})', 'range(0, {i} & 3)'],
        'o' => ['(new Box({m}))', '(new Box())', '(new Wide({m}))', '(new Noisy({m}))', 'Box::make({m})', 'Wide::make({m})', '{o}->set({m})',
            '({o}->o ?? {o})', '({b} ? {o} : {o})', 'same({o})', '(clone {$o})', '({b} ? {$o} : new Hooked())', '({b} ? {$o} : new Magic({m}))',
            '({b} ? {$o} : new Meddler())'],
        'v' => ['(new Vector({f}, {i}))', '(new Vector({i}))', '{v}->plus({v})', '({b} ? {v} : {v})'],
        'p' => ['({b} ? {p} : {p})'],
        'b' => ['({i} < {i})', '({i} === {i})', '($k === {n})', '($k > {n})', '($k % 2 == 0)', '({f} <= {f})', '({f} == {i})', '({s} === {s})', '({s} == {s})',
            '({s} < "b")', '({m} === null)', '({m} === {m})', '({m} == {i})', '(!{m})', '({b} && {b})', '({b} || {b})', 'isset({$a}[{i} & 3])',
            'empty({$a}["x"])', 'isset({$o}->o)', 'isset({$o}->late)', 'isset({$o}->{{p}})', 'isset({$a}["y"])', '({m} instanceof Box)', '({m} instanceof Thing)', '({m} instanceof {$o})',
            '({m} instanceof ({b} ? "Wide" : {s}))', 'is_int({m})',
            'is_array({m})', 'array_key_exists({i} & 3, {a})', 'in_array({i}, {a}, true)', '({a} === [])', '({m} === "a")', 'isset({$m})', '({o} === {o})'],
        'm' => ['{i}', '{i}', '{f}', '{s}', '{a}', '{o}', '{o}', '{b}', '{v}', 'null', '{o}->m', '{o}->get()', '{o}->swap({m})', '({$a}[{i} & 3] ?? null)', '{a}["x"]',
            '{a}[0]', '({$m} ?? {m})', '({m} ?: {m})', 'shared({m})', 'trace({m})', '{o}->o?->m', '({$m} = {m})', '({$o}->m = {m})', '({$a}[{s}] = {m})', '({$a}[] = {$a})',
            '{o}->{{p}}', '({$o}->{{p}} ?? {m})', '({$a}["w"] ?? null)', '({$a}[{i} & 3] ??= {m})', '(isset({$a}[$s0]) ? $a0[$s0] : null)', 'Suit::tryFrom({i} & 3)',
            '(fn ($x) => {$m} ?? $x)({m})', '(function () use (&{$i}) { return ++{$i}; })()', '{call}', '{call}', '{call}', '@{a}["x"]', '($k === {n} ? {a}["trap"] : 0)', '((object) ["p" => {m}])->p', '[{i} => {m}, {s} => {m}, {m}, 1 => {m}][1]'],
    ];
    private const LEAVES = [
        'i' => ['$k', '$k', '0', '1', '2', '3', '-5', '48271', '7', '($k + 1)', '(-$k)', '4294967296', '($k === {n} ? PHP_INT_MAX : 9)', '($k === {n} ? PHP_INT_MIN : 4)'],
        'f' => ['0.5', '-0.0', '2.0', '1e300', '-3.25'],
        's' => ['""', '"a"', '"b"', '"1"', '"12"', '"x"', '"a longer piece of text"'],
        'a' => ['[]', '[1, 2, 3]', '["x" => 1, "y" => 2]'],
        'o' => ['(new Box($k))'],
        'v' => ['(new Vector($k, 2))'],
        'b' => ['($k === {n})', '($k < {n})', '($k & 1)'],
        'm' => ['null', '$k', '"m"', 'true'],
        'p' => ['same("m")', 'same("m")', 'same("n")', '["m", "n", "f", "late", "extra", "none"][$k % 6]', '($k === {n} ? "a" : "m")'],
    ];
    private const PLACES = [
        'i' => ['{$o}->n', '{$a}[{i} & 3]', 'Box::$made', '{$o}->late'],
        'f' => ['{$o}->f'],
        's' => ['{$o}->s'],
        'a' => ['{$o}->a', 'Box::$kept'],
        'o' => [],
        'm' => ['{$o}->m', '{$a}[{i} & 3]', '{$a}["x"]', '{$a}["y"]', '{$a}["w"]', '{$o}->{{p}}', '{$a}[{s}]', '{$o}->a[{i} & 1]', 'Box::$kept[0]', '{$a}["z"][{i} & 1]'],
    ];
    private const STATEMENTS = ['{@i} = {i};', '{@i} = {i};', '{@f} = {f};', '{@s} = {s};', '{@a} = {a};', '{$o} = {o};', '{$o} = {o};', '{@m} = {m};', '{@m} = {m};',
        '{@i} += {i};', '{@i}++;', '{@i} ^= {i};', '{@f} *= {f};', '{@f} -= {i};', '{@s} .= {i};', '{@s} .= substr({s}, 0, 3);', '{@a}[] = {m};', '{@m} ??= {m};', '{m};',
        '{$o}->link({o});', '{$o}->o = null;', '[{$m}, {$i}] = [{m}, {i}];', '[{$m}, {$m}] = pair({m}, {m});', '["y" => {$i}] = {a};', 'unset({$a}[{i} & 3]);', 'unset({$a}["x"]);',
        'unset({$m});', '$a1 = []; $a1["x"] = {m}; if ({b}) $a1["y"] = {m}; $a1["w"] = {m};', '$g = function () { static $n = 0; return ++$n; }; $g(); $g(); $g(); {$i} = $g();', '{$m} = &{@m};', '{$i} = &{@i};', '{$a} = &{$a};', 'if ({b}) { {$a} = &{@a}; }',
        'echo show({m}), "\n";', 'echo show({$m} ?? 0), "\n";', 'array_pop({$a});', '{$m} = {$o};',
        '$g = upto(3, {m}); $g->current(); {$m} = $g->send({m}); unset($g);', 'usort({$a}, fn ($x, $y) => is_int($x) <=> is_int($y));',
        'usort({$a}, fn ($x, $y) => is_scalar($x) && is_scalar($y) ? $y <=> $x : {i});', 'usort({$a}, fn ($x) => {m});'];
    private const BLOCKS = ['if ({b}) {', 'if ({b}) {', 'if ({b}) {', 'for ($L = 0; $L < {n}; $L++) {', 'for ($L = 0; $L < 6; $L++) { $k = $L;',
        'foreach (array_slice({a}, 0, 4, true) as {$m}) {', 'foreach ([{m}, 1, 2] as $L => {$m}) {', 'foreach (["p" => 1, 4 => {i}] as {$m} => {$i}) {',
        'foreach (upto(3, {m}) as $L => {$m}) {', 'foreach (chained([1, {m}]) as {$m}) {', '$L = 0; while ($L++ < 4 && {b}) {', 'try {', 'try {',
        'switch ({i} & 3) { case 0: {$i}++; case 2:', '$Lr = [1, 2]; foreach ($Lr as &{$m}) {'];

    private Random\Randomizer $random;
    /** How many functions have been written, and so may be called. */
    private int $functions = 0;
    /** In percent, how often an expression is of another kind than was asked for. */
    private int $disorder;
    /** Whether each statement catches what it throws, so that the rest still runs. */
    private bool $isGuarded;
    /** @var list<string> */
    private array $lines = [];

    public function __construct(int $seed)
    {
        $this->random = new Random\Randomizer(new Random\Engine\Xoshiro256StarStar($seed));
        $this->disorder = $this->pick([0, 0, 1, 4]);
        $this->isGuarded = $this->pick([false, true]);
    }

    /** @return list<string> the lines that follow the prelude */
    public function generate(): array
    {
        for ($count = $this->random->getInt(1, 3); $this->functions < $count; $this->functions++) {
            $this->writeFunction();
        }
        $this->initialize(['i0', 'i1', 'f0', 's0', 'a0', 'a1', 'o0', 'o1', 'm0', 'm1']);
        $this->lines[] = 'for ($round = 0; $round < 14; $round++) { $k = $round % 8; try {';
        $this->lines[] = $this->fill('echo show({call}), "\n";', 1);
        $this->writeBlock(1, 1, null);
        $this->lines[] = '} catch (Throwable $e) { caught($e); unset($e); } }';
        $this->lines[] = 'echo show([$i0 ?? 0, $f0, $s0, $a0, $o0, $m0 ?? 0, $m1 ?? 0]), "\n";';
        return $this->lines;
    }

    private function writeFunction(): void
    {
        $parameters = $this->pick(['$k, $m0, $o0, $a0 = []', 'int $k, $m0, Box $o0, array $a0 = [1]', '$k, $m0, Thing $o0, $a0 = ["x" => 2]']);
        $isGenerator = $this->random->getInt(0, 9) === 0;
        $name = ($isGenerator ? 'g' : 'f') . $this->functions;
        $this->lines[] = "function $name($parameters) {";
        $this->initialize(['i0', 'i1', 'f0', 's0', 'a1', 'o1', 'm1']);
        $this->writeBlock(0, 0, $isGenerator ? '{$m} = yield {m};' : 'return {m};');
        $this->lines[] = $this->fill($isGenerator ? 'yield {m}; }' : 'return ' . $this->pick(['{m}', '[{$i}, {$f}, {$s}, {$a}, {$o}]']) . '; }', 2);
        if ($isGenerator) {
            $this->lines[] = "function f$this->functions(...\$all) { \$got = []; foreach ($name(...\$all) as \$item) \$got[] = \$item; return \$got; }";
        }
    }

    /** @param list<string> $names */
    private function initialize(array $names): void
    {
        $this->lines[] = '$k ??= 0;';
        foreach ($names as $name) {
            $this->lines[] = "\$$name = " . $this->fill($this->pick(self::LEAVES[$name[0]]), 0) . ';';
        }
    }

    private function writeBlock(int $depth, int $loops, ?string $exit): void
    {
        for ($count = $this->random->getInt(1, $depth ? 5 : 9); $count > 0; $count--) {
            $choice = $this->random->getInt(0, 99);
            if ($choice < 25 && $depth < 3) {
                $opening = str_replace('$L', "\$l$depth", $this->pick(self::BLOCKS));
                $this->lines[] = $this->fill($opening, 1);
                $this->writeBlock($depth + 1, $loops + preg_match('/for|while/', $opening), $exit);
                $this->closeBlock($opening, $depth, $loops, $exit);
            } elseif ($choice < 32 && ($loops || $exit)) {
                $jump = $loops && ($choice & 1 || !$exit) ? 'break;' : $exit;
                $this->lines[] = $this->fill("if ({b}) $jump", 1);
            } else {
                $statement = $this->fill($this->pick(self::STATEMENTS), $this->random->getInt(0, 3));
                $this->lines[] = $this->isGuarded ? "try { $statement } catch (Throwable \$e) { caught(\$e); }" : $statement;
            }
        }
    }

    private function closeBlock(string $opening, int $depth, int $loops, ?string $exit): void
    {
        $hasSecondPart = $this->random->getInt(0, 2) === 0;
        if ($opening === 'try {') {
            $this->lines[] = $hasSecondPart ? '} finally {' : '} catch (Throwable $e) { caught($e);';
            $this->writeBlock(3, $hasSecondPart ? 0 : $loops, $exit);
        } elseif ($hasSecondPart && str_starts_with($opening, 'if')) {
            $this->lines[] = '} else {';
            $this->writeBlock($depth + 1, $loops, $exit);
        }
        $this->lines[] = '}';
    }

    private function fill(string $template, int $depth): string
    {
        return preg_replace_callback('/\{([$@]?)([ifsaombvpn]|call)\}/', fn (array $match): string => match (true) {
            $match[2] === 'n' => (string) $this->random->getInt(1, 6),
            $match[2] === 'call' => $this->call($depth),
            $match[1] === '$' => $this->variable($match[2]),
            $match[1] === '@' => $this->place($match[2]),
            default => $this->expression($match[2], $depth),
        }, $template);
    }

    private function call(int $depth): string
    {
        if ($this->functions === 0) {
            return $this->fill('same({m})', $depth);
        }
        $name = 'f' . ($this->functions - 1 - ($this->random->getInt(0, 3) ? 0 : $this->random->getInt(0, $this->functions - 1)));
        return $this->fill($name . $this->pick(['($k, {m}, {o})', '($k, {m}, {$o}, {a})', '($k, {$m}, {$o}, {$a})']), $depth);
    }

    private function variable(string $kind): string
    {
        return '$' . $kind . (str_contains('fs', $kind) ? 0 : $this->random->getInt(0, 1));
    }

    private function place(string $kind): string
    {
        return self::PLACES[$kind] && $this->random->getInt(0, 2) === 0 ? $this->fill($this->pick(self::PLACES[$kind]), 0) : $this->variable($kind);
    }

    private function expression(string $kind, int $depth): string
    {
        if ($this->random->getInt(0, 99) < $this->disorder) {
            return $this->fill("(\$k === {n} ? {{$this->pick(self::KINDS)}} : {{$kind}})", 0);
        }
        if ($depth > 0 && $this->random->getInt(0, 3) > 0) {
            return $this->fill($this->pick(self::EXPRESSIONS[$kind]), $depth - 1);
        }
        $hasVariables = in_array($kind, self::KINDS, true);
        return $hasVariables && $this->random->getInt(0, 2) > 0 ? $this->variable($kind) : $this->fill($this->pick(self::LEAVES[$kind]), 0);
    }

    /** @param non-empty-list<mixed> $choices */
    private function pick(array $choices): mixed
    {
        return $choices[$this->random->getInt(0, count($choices) - 1)];
    }
}
