<?php
// generate.php FOLDER
// Writes the many small classes that application.php loads: a project has far more code than it has hot spots.

declare(strict_types=1);

const MODULES = 40;
const SERVICES = 12;
const FIELDS = ['title', 'slug', 'status', 'author', 'price', 'tags', 'summary', 'locale'];

/** In each, FIELD is the name of a field, and OTHER of another. */
const STEPS = [
    'if (!isset($row["FIELD"]) || $row["FIELD"] === "") { $row["FIELD"] = $this->defaults["FIELD"] ?? null; }',
    'if (is_string($row["FIELD"] ?? null)) { $row["FIELD"] = trim($row["FIELD"]); }',
    '$row["meta"]["FIELD"] = is_array($row["OTHER"] ?? null) ? count($row["OTHER"]) : strlen((string) ($row["OTHER"] ?? ""));',
    '$row = array_merge($this->defaults, $row, [$this->getName() => true]); unset($row[$this->getName()]);',
    'foreach ($this->getOptions() as $key => $option) { if (!empty($option["enabled"]) && !array_key_exists($key, $row)) { $row["meta"][$key] = $option["label"]; } }',
    '$row["FIELD_key"] = static::PREFIX . "." . strtolower($this->getName()) . ":" . $row["id"];',
    '$row["OTHER"] = $this->hooks->filter("FIELD", $row["OTHER"] ?? null, $row["id"], $this);',
    'if ($this->next instanceof Step && $this->next->supports($row)) { $this->calls[] = $this->next->getName(); }',
    '$parts = explode("-", (string) $row["slug"]); $row["meta"]["first"] = ucfirst(array_shift($parts)) . implode("_", array_slice($parts, 0, 2));',
    'if (preg_match("/^([a-z]+)-(\\\\w+)/", (string) $row["slug"], $found)) { $row["meta"]["FIELD"] = sprintf("%s/%s", $found[2], $found[1]); }',
    '$result = new Result($this->getName(), Level::from($row["id"] % 3), ["field" => "FIELD"]); if ($result->isProblem()) { $this->calls[] = (string) $result->with("id", $row["id"]); }',
    'self::$seen[$row["id"] % 16] ??= 0; self::$seen[$row["id"] % 16]++;',
    '$row["tags"] = array_values(array_filter(array_map(fn ($tag) => str_replace("_", "-", $tag), (array) $row["tags"]), static fn (string $tag): bool => $tag !== ""));',
    'switch ($row["status"]) { case "draft": case "review": $row["meta"]["open"] = true; break; case "published": $row["meta"]["open"] = false; break; default: $row["meta"]["open"] = null; }',
    'if (in_array($row["locale"], ["de", "fr"], true) && strpos((string) $row["title"], " ") !== false) { $row["meta"]["short"] = substr((string) $row["title"], 0, 12) . "..."; }',
    'static $labels = null; $labels ??= ["FIELD" => "A", "OTHER" => "B"]; $row["meta"]["label"] = "{$labels["FIELD"]}#{$row["id"]}";',
    '$this->remember("FIELD", $row["id"], $isKnown); if (!$isKnown && method_exists($this, "getName")) { $this->calls = array_slice($this->calls, -4); }',
    'foreach ($row["tags"] as &$tag) { $tag = $tag ? $tag . "" : "none"; } unset($tag);',
    '$name = $row["FIELD"] ?? ""; if (!$name || !$row["tags"] || !$this->next) { $name = "none"; } $this->hooks->filter("OTHER", $name, 1, $this);',
    '$getter = "get" . ucfirst("name"); $row["meta"]["by"] = $this->$getter() . call_user_func_array([$this, "getName"], []) . call_user_func("strval", $depth);',
    '$row["meta"] = array_replace_recursive(array_diff_key($row["meta"] ?? [], ["FIELD" => 0]), ["OTHER" => ["depth" => $depth]]) + ["kind" => static::class];',
    '$copy = clone $this; if ($copy instanceof static && function_exists("trim") && !isset($undefined)) { $row["meta"]["keys"] = count([$depth => 1, ...$this->defaults]); }',
    '[$low, $high] = [min($row["id"], 50), max($row["id"], 50)]; for ($i = $low, $sum = 0; $i < $low + 3; $i++) { $sum += $i * $high; } $row["meta"]["sum"] = $sum / 4;',
    'global $tally; $tally["FIELD_{$row["locale"]}"] ??= 0; ++$tally["FIELD_{$row["locale"]}"]; if (isset($tally["all"]) || defined("UNSET") || isset($_SERVER["HTTPS"])) { $row = []; }',
    '$text = $row["status"] ?? ""; foreach ($this->defaults as $key => $value) { $text .= $key; $text .= $value; } if ($text === "FIELD" || $text == $key || $value === 0) { $row = []; }',
    '$record = (object) $row; $key = "FIELD"; if (isset($record->$key)) { $record->last = $record->$key; } $row["meta"]["size"] = count((array) $record) + func_num_args();',
    '$schema = []; foreach (explode(" ", \\Training\\NAMES) as $name) { $schema[$name] = $this->defaults; $schema[$name]["FIELD"] = 1; } $row["meta"]["known"] = count(array_intersect_key($row, $schema));',
    'if ($row["id"] % 8 === 0 && file_exists(__DIR__ . "/FIELD.json") === is_file(__FILE__)) { $row = []; } $row["meta"]["pair"] = [$this->getName(), is_null($this->next), [[1]][0][0]];',
    '$layer = json_decode(\'{"meta":{"view":{"FIELD":{"wide":true,"unit":"px"},"OTHER":{"sizes":[1,2]}}}}\', true); $row = array_replace_recursive($row, $layer, $layer);',
    '$options = new \\Training\\Options(array_merge(\\Training\\Options::DEFAULTS, ["label" => $row["slug"], "FIELD" => 1])); $row["meta"]["options"] = count((array) $options) + empty($options->{"OTHER"});',
    '$id = $row["id"]; $kind = "FIELD"; $row["meta"]["query"] = md5(serialize(compact("id", "kind", "depth")));',
    '$path = preg_replace("|(?<=.)/+|", "/", str_replace("\\\\", "/", __DIR__ . "//FIELD")); $row["meta"]["path"] = trim(preg_replace("#^" . preg_quote(__DIR__, "#") . "#", "", $path), "/");',
    'foreach ([["meta", "view"], ["tags"]] as $path) { $path[] = "FIELD"; $node = $row; foreach ($path as $key) { $node = is_array($node) && array_key_exists($key, $node) ? $node[$key] : null; } }',
];

function write(string $path, string $code): void
{
    is_dir(dirname($path)) || mkdir(dirname($path), recursive: true);
    file_put_contents($path, "<?php\n\n$code\n");
}

/** @param list<string> $choices */
function any(array $choices): string
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

function method(string $signature): string
{
    $body = '';
    foreach (array_rand(STEPS, mt_rand(2, 6)) as $step) {
        $body .= '        ' . strtr(STEPS[$step], ['FIELD' => any(FIELDS), 'OTHER' => any(['summary', 'author'])]) . "\n";
    }
    return "    /**\n     * Changes a row, as its module needs it.\n     *\n     * @param array<string, mixed> \$row\n     */\n"
        . "    $signature(array \$row, int \$depth = self::DEPTH): array\n    {\n$body        return \$row;\n    }\n\n";
}

mt_srand(1);
for ($module = 0; $module < MODULES; $module++) {
    $map = [];
    for ($number = 0; $number < SERVICES; $number++) {
        $parent = $number % 3 ? 'Service' . ($number - 1) : '\Training\Service';
        $methods = method('public function apply') . method('protected function prepare');
        for ($unused = 0; $unused < 6; $unused++) {
            $methods .= method("public function rarely{$number}x$unused");
        }
        $traits = $number % 4 ? '' : "    use \\Training\\Counts;\n";
        write("$argv[1]/Module$module/Service$number.php", "namespace Project\\Module$module;\n\nuse Training\\{Level, Result, Step};\n\n"
            . "/** One step of module $module. */\nclass Service$number extends $parent implements Step\n{\n$traits"
            . "    public const PREFIX = 'module$module';\n    private static array \$seen = [];\n"
            . "    protected array \$defaults = ['locale' => 'en', 'status' => 'draft', 'summary' => null];\n\n"
            . "    public function getName(): string { return 'Service{$module}_$number'; }\n\n$methods}");
        $map[strtolower("Project\\Module$module\\Service$number")] = "/Service$number.php";
    }
    write("$argv[1]/Module$module/autoload.php", 'spl_autoload_register(function (string $class): void {
        static $classes = ' . var_export($map, true) . ';
        $key = strtolower($class);
        if (isset($classes[$key])) { require __DIR__ . $classes[$key]; }
    });');
}
