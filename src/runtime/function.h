// Functions, methods and closures, whether compiled from PHP or builtin. They last as long as the engine.
#pragma once

#include <vector>

#include "base/flags.h"
#include "runtime/builtin.h"
#include "runtime/type.h"

namespace tusk {

struct Body;
struct Cell;
struct Class;
struct Function;
struct PackedBody;
struct Property;

enum class Visibility : uint8_t { Public, Protected, Private };

std::string_view name_of(Visibility visibility);

/// Where something was declared. Builtins have no file.
struct Origin {
    String* file = nullptr;
    uint32_t line = 0;
    uint32_t end_line = 0;
    /// It lasts as long as the engine. Empty if there is none.
    std::string_view doc_comment{};
};

/// A constant expression: folded to a literal, or compiled to a function without parameters. See `evaluate`.
struct Initializer {
    Value literal = Value::undefined();
    Function* code = nullptr;
    /// For Reflection and signatures in messages, where there is `code`: the expression as PHP prints it.
    String* source = nullptr;
    /// The expression is just a constant's or class constant's name, which is then `source`.
    bool is_constant_name = false;
    /// It has `new` or a closure, so each evaluation gives another value.
    bool makes_objects = false;

    bool exists() const { return code || !literal.is_undefined(); }
};

Value evaluate(const Initializer& initializer, Class* scope);

struct Attribute {
    struct Argument {
        /// Null if positional.
        String* name;
        Initializer value;
    };

    String* name;
    std::vector<Argument> arguments;
    uint32_t line = 0;
    bool strict_types = false;
    /// A validation error that #[DelayedTargetValidation] has put off until `newInstance()`.
    String* delayed_error = nullptr;
};

using Attributes = std::vector<Attribute>;

const Attribute* find_attribute(const Attributes& attributes, std::string_view name);

struct Parameter {
    // What a call reads comes first, in one cache line.
    /// The types of argument that need no closer look; see `Function::finish_signature`.
    uint32_t passing_types = 0;
    bool by_reference = false;
    /// With `by_reference`: a builtin that takes a reference if it can get one, and otherwise a value.
    bool prefers_reference = false;
    bool is_variadic = false;
    bool is_promoted = false;
    /// The default once it has been evaluated and checked, unless it makes objects.
    Value cached_default = Value::undefined();
    TypeDecl type;

    String* name = nullptr;
    /// Absent where required, and where a stub says UNKNOWN.
    Initializer default_value;
    Attributes attributes;
    uint32_t line = 0;
    bool is_sensitive = false;
};

enum class FunctionFlag : uint32_t {
    Static = 1 << 0,
    Abstract = 1 << 1,
    Final = 1 << 2,
    ReturnsReference = 1 << 3,
    Variadic = 1 << 4,
    Generator = 1 << 5,
    Closure = 1 << 6,
    StrictTypes = 1 << 7,
    Deprecated = 1 << 8,
    NoDiscard = 1 << 9,
    Builtin = 1 << 10,
    TentativeReturnType = 1 << 11,
    TakesNamedArguments = 1 << 12,
    UsesThis = 1 << 13,
    /// It has the name of a private method of an ancestor, which calls from that ancestor still reach.
    ShadowsPrivate = 1 << 14,
    /// Stands for a missing method, and passes the call on to `prototype`: `__call` or `__callStatic`.
    Trampoline = 1 << 15,
    /// The top-level code of a file or of `eval`.
    Script = 1 << 16,
    /// The code of an Initializer.
    ConstantExpression = 1 << 17,
    /// Has #[Override].
    Override = 1 << 18,
    Constructor = 1 << 19,
    FromTrait = 1 << 20,
};

struct Function {
    /// Where the interpreter starts; null until the first call links the bytecode, and for builtins.
    Cell* entry = nullptr;
    NativeEntry native = nullptr;
    /// What machine code calls; null until some has.
    const void* compiled = nullptr;
    /// Bit `i` is set if argument `i` goes by reference; the last bit stands for all later ones. See
    /// `finish_signature`.
    uint64_t reference_arguments = 0;
    /// Without the variadic one.
    uint32_t parameter_count = 0;
    uint32_t required_count = 0;
    Flags<FunctionFlag> flags;
    Visibility visibility = Visibility::Public;
    std::vector<Parameter> parameters;

    /// With its namespace; "{closure:...}" for a closure; "$name::get" for a hook; null for a script.
    String* name = nullptr;
    /// The class whose private members it sees; for a trait's method, the class that uses the trait.
    Class* scope = nullptr;
    /// Null for builtin and abstract functions.
    const Body* body = nullptr;
    /// The topmost method that this one overrides or implements.
    Function* prototype = nullptr;
    /// For a hook, and for closures inside one: the name of the property.
    String* hooked_property = nullptr;
    TypeDecl return_type;
    /// If set, `body` is an empty one with the right `frame_slots`, and linking gets the real one from here.
    PackedBody* packed = nullptr;
    /// One per `Body::static_variables`, made at first use. A closure object has its own.
    std::vector<Value> statics;
    Attributes attributes;
    Origin origin;
    /// For a builtin function; methods go by their class.
    const BuiltinDeclaration* builtin = nullptr;
    /// The ring of copies that `in_scope` has made of one function.
    Function* next_copy = nullptr;

    /// A new function that the engine owns.
    static Function& make();
    /// A copy with caches and static variables of its own, as a class needs of a trait's method.
    Function& copy_for(Class* new_scope) const;
    /// This function for closures and initializers, which run in many scopes: one remembered copy for each.
    Function& in_scope(Class* wanted) { return scope == wanted ? *this : find_copy(wanted); }

    /// Sets `parameter_count`, `reference_arguments`, the Variadic flag and each `passing_types` from `parameters`.
    void finish_signature();

    bool is(FunctionFlag flag) const { return flags.has(flag); }
    /// The parameter that receives argument `index`, or null.
    const Parameter* parameter_for(size_t index) const {
        if (index < parameter_count) return &parameters[index];
        return is(FunctionFlag::Variadic) ? &parameters.back() : nullptr;
    }
    bool takes_by_reference(size_t index) const {
        if (index < 63) return (reference_arguments >> index) & 1;
        const Parameter* parameter = parameter_for(index);
        return parameter && parameter->by_reference;
    }
    /// "name" or "Class::name", as messages have it.
    std::string full_name() const;

private:
    Function& find_copy(Class* wanted);
};

}  // namespace tusk
