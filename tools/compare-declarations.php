<?php
// Compares the functions, classes, constants and signatures of two PHP programs, extension by extension.
//
//   build/tusk tools/compare-declarations.php REFERENCE_PHP [EXTENSION...]
//
// Without names it takes every extension that both have. The exit status is 1 if 1% or more is missing or differs.

declare(strict_types=1);

function typeOf(?ReflectionType $type): string
{
    $parts = explode('|', (string) $type);
    sort($parts);
    return implode('|', $parts);
}

function describeParameter(ReflectionParameter $parameter): string
{
    $default = $parameter->isOptional() ? ' = ?' : '';
    if ($parameter->isDefaultValueAvailable()) {
        $default = ' = ' . json_encode(@$parameter->getDefaultValue(), JSON_PARTIAL_OUTPUT_ON_ERROR);
    }
    return ltrim(typeOf($parameter->getType()) . ' ') . ($parameter->isPassedByReference() ? '&' : '')
        . ($parameter->isVariadic() ? '...' : '') . '$' . $parameter->name . $default;
}

function describeFunction(ReflectionFunctionAbstract $function): string
{
    return '(' . implode(', ', array_map(describeParameter(...), $function->getParameters())) . '): '
        . ($function->hasTentativeReturnType() ? 'tentative ' : '')
        . typeOf($function->getReturnType() ?? $function->getTentativeReturnType())
        . ($function->isDeprecated() ? ' deprecated' : '');
}

function modifiersOf(Reflector $declaration): string
{
    return implode(' ', Reflection::getModifierNames($declaration->getModifiers()));
}

/** @return iterable<string, string> the class and the members that it declares itself */
function describeClass(ReflectionClass $class): iterable
{
    $interfaces = $class->getInterfaceNames();
    sort($interfaces);
    $parent = $class->getParentClass() ? $class->getParentClass()->name : '';
    yield "class $class->name" => modifiersOf($class) . " extends $parent implements " . implode(', ', $interfaces);
    $isOwn = fn (Reflector $member): bool => $member->class === $class->name;
    foreach (array_filter($class->getMethods(), $isOwn) as $method) {
        yield "$class->name::$method->name()" => modifiersOf($method) . ' ' . describeFunction($method);
    }
    foreach (array_filter($class->getProperties(), $isOwn) as $property) {
        yield "$class->name::\$$property->name" => modifiersOf($property) . ' ' . typeOf($property->getType());
    }
    foreach (array_filter($class->getReflectionConstants(), $isOwn) as $constant) {
        yield "$class->name::$constant->name" => var_export(@$constant->getValue(), true);
    }
}

/** @return iterable<string, string> a description of each declaration, by its name */
function describeExtension(ReflectionExtension $extension): iterable
{
    foreach ($extension->getFunctions() as $function) {
        yield "$function->name()" => describeFunction($function);
    }
    foreach ($extension->getClasses() as $class) {
        yield from describeClass($class);
    }
    foreach (@$extension->getConstants() as $name => $value) {
        // These tell of a build or an installation, so only their types must agree.
        $varies = preg_match('/VERSION|^PHP_(\w*DIR|\w*PATH|PREFIX|BINARY|BUILD_\w+)$|^PEAR_|_INCLUDE_PATH$/', $name);
        yield $name => $varies || is_resource($value) ? get_debug_type($value) : var_export($value, true);
    }
}

/** @return array<string, array<string, string>> by lower-case extension */
function declarationsOf(string $program): array
{
    return unserialize(shell_exec(escapeshellarg($program) . ' ' . escapeshellarg(__FILE__) . ' --describe') ?? '')
        ?: throw new RuntimeException("$program did not describe itself");
}

if ($argc < 2) {
    fwrite(STDERR, "usage: tusk tools/compare-declarations.php REFERENCE_PHP [EXTENSION...]\n");
    exit(2);
}
if ($argv[1] === '--describe') {
    $all = [];
    foreach (get_loaded_extensions() as $name) {
        $all[strtolower($name)] = iterator_to_array(describeExtension(new ReflectionExtension($name)));
    }
    echo serialize($all);
    exit;
}

$theirs = declarationsOf($argv[1]);
$ours = declarationsOf(PHP_BINARY);
// A declaration counts wherever it is: extensions may divide them differently.
$allOurs = array_merge(...array_values($ours));
$allTheirs = array_merge(...array_values($theirs));
$total = $faults = 0;
foreach (array_map(strtolower(...), array_slice($argv, 2)) ?: array_keys(array_intersect_key($theirs, $ours)) as $name) {
    $wanted = $theirs[$name] ?? throw new RuntimeException("The reference has no extension $name");
    $missing = array_diff_key($wanted, $allOurs);
    $different = array_diff_key(array_diff_assoc($wanted, $allOurs), $missing);
    printf("%s: %d declarations, %d missing, %d different\n", $name, count($wanted), count($missing), count($different));
    foreach (['missing' => $missing, 'only ours' => array_diff_key($ours[$name] ?? [], $allTheirs)] as $label => $list) {
        echo $list ? wordwrap("  $label: " . implode(' ', array_keys($list)), 118, "\n    ") . "\n" : '';
    }
    foreach ($different as $declaration => $description) {
        echo "  $declaration\n    theirs: $description\n    ours:   $allOurs[$declaration]\n";
    }
    $total += count($wanted);
    $faults += count($missing) + count($different);
}
printf("%d of %d are missing or different: %.2f%%\n", $faults, $total, 100 * $faults / $total);
exit($faults * 100 < $total ? 0 : 1);
