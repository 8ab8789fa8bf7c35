// The constant tables of builtins.
//
// A builtin is declared once, in PHP, in `src/ext/<extension>/<family>.stub.php`. For each such file stubgen writes
// `ext/<extension>/<family>.stub.h`, which `<family>.cpp` alone includes (after defining its native object types), and
// one registry that defines `builtin_tables()`. The engine compiles a declaration's text when its name is first
// looked up, so counting, defaults, coercion, named arguments and Reflection work as for any PHP function.
//
// In namespace `tusk::ext` the header declares a `static` prototype for each function, non-abstract method and
// computed constant, and defines its entry, `Value entry_<prototype name>(Frame&)`, which unpacks the arguments with
// the functions of runtime/native.h. A backslash in a name becomes an underscore.
//
//   function strlen(string $string): int {}       static int64_t php_strlen(String& string);
//   class C { function m(): void {} }             static void C_m(Object& self);      T& self with #[Native('T')]
//   class C { static function s(): bool {} }      static bool C_s(Class& called);
//   const NAME = UNKNOWN;                         static Value constant_NAME();
//
//   Parameter            C++                      Nullable                  Unpacked by native::
//   int, float, bool     int64_t, double, bool    std::optional<...>        integer, real, boolean
//   string               String&                  String*                   string
//   array                const Array&             const Array*              array
//   object, one class    Object&                  Object*                   object
//   callable             const Callable&          const Callable& (empty)   callable (for both)
//   anything else        const Value&                                       value
//   &$x                  Reference&               Reference* if optional    reference, optional_reference
//   ...$x, &...$x        std::span<Value>                                   rest
//   $x = UNKNOWN         const Value*, null if not passed                   optional_value
//   #[PreferRef] &$x     Value& (a reference if one could be passed)        value
//
// Nullable forms are unpacked by `nullable_<name>`. Return types `int`, `float`, `bool`, `string` and `array` are
// int64_t, double, bool, Str and Arr; `void`, `never` and constructors are void; anything else is Value.
//
// Attributes that only stubs have:
//   #[Alias('implode')], #[Alias('C::m')]   shares that entry, from any stub file; no prototype
//   #[Native('T')]                          instances are the C++ type T, a NativeObject (stubgen then also defines
//                                           `const NativeLayout layout_<class> = NativeLayout::of<T>()`)
//   #[Tentative]                            the return type is tentative; on a class, those of all its methods are
//   #[NamedArguments]                       a variadic function that takes unknown named arguments (Frame::extras)
//   #[NotSerializable], #[NotCloneable], #[StrictProperties]
#pragma once

#include <span>
#include <string_view>

namespace tusk {

class Value;
struct Frame;
struct NativeLayout;

using NativeEntry = Value (*)(Frame&);

struct BuiltinDeclaration {
    /// The name with its namespace; in lower case for functions and classes.
    std::string_view key;
    /// The name as declared, with its namespace.
    std::string_view name;
    /// The folder under src/ext.
    std::string_view extension;
    /// PHP code without an opening tag: the declaration with its attributes, after `namespace X;` if it is in one.
    /// Empty for a computed constant.
    std::string_view source;
    /// One for a function or computed constant; for a class, one per method in order, null where abstract.
    std::span<const NativeEntry> entries;
    const NativeLayout* layout;
};

/// Each table is sorted by key.
struct BuiltinTables {
    std::span<const BuiltinDeclaration> functions;
    std::span<const BuiltinDeclaration> classes;
    std::span<const BuiltinDeclaration> constants;
};

namespace ext {
const BuiltinTables& builtin_tables();
}

}  // namespace tusk
