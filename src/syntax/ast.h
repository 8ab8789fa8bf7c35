// The syntax tree. Nodes and their text live in an arena, which must outlive the tree. A pointer marked "optional"
// may be null; all others are set. The tree is as permissive as PHP's grammar: what PHP rejects while compiling
// (`f(...$a, $b)`, `[,]`, `(unset)`, an untyped hook) is left to the compiler. Left-leaning chains (`a . b . c`,
// `$a->b->c`) can be as deep as the source is long.
#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <string_view>

#include "syntax/modifiers.h"

namespace tusk::ast {

// clang-format off
#define TUSK_AST_KINDS(X)                                                                                            \
    /* Expressions */                                                                                                \
    X(Int) X(Float) X(String) X(Interpolation) X(Constant) X(MagicConstant) X(Array) X(Variable) X(Index)            \
    X(Property) X(StaticProperty) X(ClassConstant) X(Call) X(MethodCall) X(StaticCall) X(New) X(Unary) X(Binary)     \
    X(Assign) X(CompoundAssign) X(Ternary) X(Cast) X(InstanceOf) X(Isset) X(Include) X(Yield) X(Match)               \
    /* Statements */                                                                                                 \
    X(Block) X(ExpressionStatement) X(Echo) X(If) X(While) X(DoWhile) X(For) X(Foreach) X(Switch) X(Break)           \
    X(Continue) X(Return) X(Try) X(Goto) X(Label) X(Global) X(StaticVariable) X(Unset) X(Declare) X(Namespace)       \
    X(Use) X(HaltCompiler)                                                                                           \
    /* Declarations */                                                                                               \
    X(Function) X(Class) X(ConstantGroup) X(PropertyGroup) X(EnumCase) X(TraitUse)                                   \
    /* Parts of the above */                                                                                         \
    X(Name) X(Type) X(ArrayItem) X(Argument) X(MatchArm) X(IfBranch) X(SwitchCase) X(Catch) X(UseItem) X(Attribute)  \
    X(Parameter) X(Capture) X(Declarator) X(TraitRule)
// clang-format on

#define TUSK_AST_ENUMERATOR(name) name,
enum class Kind : uint8_t { TUSK_AST_KINDS(TUSK_AST_ENUMERATOR) };
#undef TUSK_AST_ENUMERATOR

struct Node {
    Kind kind;
    bool parenthesized;
    /// The line PHP gives the construct: that of its first operand, or of the name in a method call.
    uint32_t line;
    /// Offsets of its first byte and past its last, without enclosing parentheses.
    uint32_t begin, end;

    template <class T>
    [[nodiscard]] bool is() const {
        return kind == T::kKind;
    }
    template <class T>
    [[nodiscard]] const T& as() const {
        assert(is<T>());
        return static_cast<const T&>(*this);
    }
    template <class T>
    [[nodiscard]] const T* try_as() const {
        return is<T>() ? static_cast<const T*>(this) : nullptr;
    }
};

template <Kind K>
struct NodeOf : Node {
    static constexpr Kind kKind = K;
};

template <class T = Node>
using List = std::span<T* const>;

// ---- Names and types ----

enum class NameKind : uint8_t { Unqualified, Qualified, FullyQualified, Relative };

/// A class, function or constant name, without any leading `\` or `namespace\`. `static` is an unqualified name.
/// Every `class_ref` below is a Name or an expression.
struct Name : NodeOf<Kind::Name> {
    std::string_view text;
    NameKind name_kind;
};

enum class TypeKind : uint8_t { Named, Nullable, Union, Intersection };

/// Keywords (`array`, `callable`, `static`) are unqualified lower-case names.
struct Type : NodeOf<Kind::Type> {
    TypeKind type_kind;
    Name* name;          ///< Named and Nullable
    List<Type> members;  ///< Union and Intersection
};

// ---- Expressions ----

struct Int : NodeOf<Kind::Int> {
    int64_t value;
};

struct Float : NodeOf<Kind::Float> {
    double value;
};

/// A string without variables. Member names are Strings too: `$a->b` is `$a->{'b'}`.
struct String : NodeOf<Kind::String> {
    std::string_view value;
};

/// `${expression}` syntaxes that PHP deprecates in strings.
enum class DollarBrace : uint8_t { None, Name, Expression };

/// A double-quoted string or heredoc with variables, or any command in backticks.
struct Interpolation : NodeOf<Kind::Interpolation> {
    List<> parts;
    bool is_command;
};

/// Includes `true`, `false` and `null`.
struct Constant : NodeOf<Kind::Constant> {
    Name* name;
};

enum class Magic : uint8_t { Line, File, Dir, Class, Trait, Method, Function, Property, Namespace };

struct MagicConstant : NodeOf<Kind::MagicConstant> {
    Magic which;
};

struct ArrayItem : NodeOf<Kind::ArrayItem> {
    Node* key;  ///< optional
    Node* value;
    bool by_reference, spread;
};

enum class ArraySyntax : uint8_t { Short, Long, List };

/// A literal or a destructuring pattern. Skipped items (`[, $b]`) are null; a trailing comma adds none.
struct Array : NodeOf<Kind::Array> {
    List<ArrayItem> items;
    ArraySyntax syntax;
};

/// `$name` and `${'name'}`, or, when `name_expression` is set, `$$a` and `${expression}`.
struct Variable : NodeOf<Kind::Variable> {
    std::string_view name;
    Node* name_expression;
    DollarBrace dollar_brace;
};

struct Index : NodeOf<Kind::Index> {
    Node* base;
    Node* index;  ///< null in `$a[]`
    DollarBrace dollar_brace;
};

struct Property : NodeOf<Kind::Property> {
    Node* object;
    Node* name;
    bool nullsafe;
};

/// `name` is the String "b" in `A::$b`, and the variable `$b` in `A::$$b`.
struct StaticProperty : NodeOf<Kind::StaticProperty> {
    Node* class_ref;
    Node* name;
};

/// `A::B`, `A::{expression}`, and `A::class`, for which `name` is null.
struct ClassConstant : NodeOf<Kind::ClassConstant> {
    Node* class_ref;
    Node* name;
};

struct Argument : NodeOf<Kind::Argument> {
    std::string_view name;  ///< empty if positional
    Node* value;
    bool spread;
};

struct Arguments {
    List<Argument> items;
    bool makes_closure;  ///< `f(...)`
};

/// `callee` is a Name or an expression. `exit`, `die` and `clone(a, b)` call the fully qualified `exit` and `clone`.
struct Call : NodeOf<Kind::Call> {
    Node* callee;
    Arguments arguments;
};

struct MethodCall : NodeOf<Kind::MethodCall> {
    Node* object;
    Node* name;
    Arguments arguments;
    bool nullsafe;
    uint32_t first_line;  ///< the line that an enclosing construct inherits
};

struct StaticCall : NodeOf<Kind::StaticCall> {
    Node* class_ref;
    Node* name;
    Arguments arguments;
    uint32_t first_line;  ///< as in MethodCall
};

/// `class_ref` may also be an anonymous Class.
struct New : NodeOf<Kind::New> {
    Node* class_ref;
    Arguments arguments;
};

// clang-format off
enum class UnaryOp : uint8_t {
    Plus, Minus, Not, BitNot, PreIncrement, PreDecrement, PostIncrement, PostDecrement,
    Silence, Clone, Print, Throw, YieldFrom, Empty,
};

/// `and` and `or` are And and Or. `<>` is NotEqual.
enum class BinaryOp : uint8_t {
    Add, Subtract, Multiply, Divide, Modulo, Power, Concat, ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor,
    Equal, NotEqual, Identical, NotIdentical, Less, LessEqual, Greater, GreaterEqual, Spaceship,
    And, Or, Xor, Coalesce, Pipe,
};
// clang-format on

struct Unary : NodeOf<Kind::Unary> {
    UnaryOp op;
    Node* operand;
};

struct Binary : NodeOf<Kind::Binary> {
    BinaryOp op;
    Node* left;
    Node* right;
};

/// `target` is an Array when destructuring.
struct Assign : NodeOf<Kind::Assign> {
    Node* target;
    Node* value;
    bool by_reference;
};

/// `+=` and its kin, including `??=`.
struct CompoundAssign : NodeOf<Kind::CompoundAssign> {
    BinaryOp op;
    Node* target;
    Node* value;
};

struct Ternary : NodeOf<Kind::Ternary> {
    Node* condition;
    Node* if_true;  ///< null in `?:`
    Node* if_false;
};

/// Void appears only directly in an ExpressionStatement or in a For's lists.
enum class CastType : uint8_t { Int, Float, String, Array, Object, Bool, Unset, Void };

struct Cast : NodeOf<Kind::Cast> {
    CastType type;
    Node* operand;
};

struct InstanceOf : NodeOf<Kind::InstanceOf> {
    Node* operand;
    Node* class_ref;
};

/// `isset($a, $b)` arrives as `isset($a) && isset($b)`.
struct Isset : NodeOf<Kind::Isset> {
    Node* operand;
};

enum class IncludeKind : uint8_t { Include, IncludeOnce, Require, RequireOnce, Eval };

struct Include : NodeOf<Kind::Include> {
    IncludeKind include_kind;
    Node* operand;
};

struct Yield : NodeOf<Kind::Yield> {
    Node* key;    ///< optional
    Node* value;  ///< optional
};

struct MatchArm : NodeOf<Kind::MatchArm> {
    List<> conditions;  ///< empty for `default`
    Node* result;
};

struct Match : NodeOf<Kind::Match> {
    Node* subject;
    List<MatchArm> arms;
};

// ---- Statements ----

/// A file or `{ ... }`. Empty statements are dropped, except at a file's top level, where each is an empty Block.
/// Every statement's body is a Block. `echo`, `global`, `static` and `unset` with several operands are a Block of
/// single ones, marked `is_group`.
struct Block : NodeOf<Kind::Block> {
    List<> statements;
    uint32_t end_line;
    bool is_group;
};

struct ExpressionStatement : NodeOf<Kind::ExpressionStatement> {
    Node* expression;
};

/// Also text outside PHP tags.
struct Echo : NodeOf<Kind::Echo> {
    Node* value;
};

struct IfBranch : NodeOf<Kind::IfBranch> {
    Node* condition;  ///< null for `else`
    Block* body;
};

struct If : NodeOf<Kind::If> {
    List<IfBranch> branches;
};

struct While : NodeOf<Kind::While> {
    Node* condition;
    Block* body;
};

struct DoWhile : NodeOf<Kind::DoWhile> {
    Block* body;
    Node* condition;
};

struct For : NodeOf<Kind::For> {
    List<> initializers, conditions, steps;
    Block* body;
};

struct Foreach : NodeOf<Kind::Foreach> {
    Node* subject;
    Node* key;  ///< optional
    Node* value;
    Block* body;
    bool by_reference, key_by_reference;
};

struct SwitchCase : NodeOf<Kind::SwitchCase> {
    Node* value;  ///< null for `default`
    Block* body;
    bool ends_with_semicolon;  ///< `case 1;`
};

struct Switch : NodeOf<Kind::Switch> {
    Node* subject;
    List<SwitchCase> cases;
};

struct Break : NodeOf<Kind::Break> {
    Node* depth;  ///< optional
};

struct Continue : NodeOf<Kind::Continue> {
    Node* depth;  ///< optional
};

struct Return : NodeOf<Kind::Return> {
    Node* value;  ///< optional
};

struct Catch : NodeOf<Kind::Catch> {
    List<Name> types;
    std::string_view variable;  ///< may be empty
    Block* body;
};

struct Try : NodeOf<Kind::Try> {
    Block* body;
    List<Catch> catches;
    Block* finally;  ///< optional
};

struct Goto : NodeOf<Kind::Goto> {
    std::string_view label;
};

struct Label : NodeOf<Kind::Label> {
    std::string_view name;
};

struct Global : NodeOf<Kind::Global> {
    Variable* variable;
};

struct StaticVariable : NodeOf<Kind::StaticVariable> {
    std::string_view name;
    Node* value;  ///< optional
};

struct Unset : NodeOf<Kind::Unset> {
    Node* target;
};

struct Function;

/// `name = value` in a constant, property or `declare` list.
struct Declarator : NodeOf<Kind::Declarator> {
    std::string_view name;
    Node* value;  ///< optional for a property
    std::string_view doc_comment;
    List<Function> hooks;
    bool has_hook_list;  ///< true even for `{}`
};

struct Declare : NodeOf<Kind::Declare> {
    List<Declarator> directives;
    Block* body;  ///< null in `declare(...);`
};

struct Namespace : NodeOf<Kind::Namespace> {
    std::string_view name;  ///< empty for the global namespace
    Block* body;            ///< null in `namespace A;`
};

enum class UseKind : uint8_t { Class, Function, Constant };

struct UseItem : NodeOf<Kind::UseItem> {
    UseKind use_kind;
    std::string_view name;   ///< with its group's prefix, without a leading `\`
    std::string_view alias;  ///< empty without `as`
};

struct Use : NodeOf<Kind::Use> {
    List<UseItem> items;
};

struct HaltCompiler : NodeOf<Kind::HaltCompiler> {
    uint32_t offset;
};

// ---- Declarations ----

struct Attribute : NodeOf<Kind::Attribute> {
    Name* name;
    Arguments arguments;
    bool has_argument_list;
    bool starts_group;  ///< first in its `#[...]`
};

/// What declarations share. Their `begin` includes attributes and modifiers, but not the doc comment.
struct Declaration {
    List<Attribute> attributes;
    std::string_view doc_comment;
    Modifiers modifiers;  ///< as written: `var` is kPublic, and no visibility is implied
    uint32_t end_line;
};

struct Parameter : NodeOf<Kind::Parameter>, Declaration {
    std::string_view name;
    Type* type;           ///< optional
    Node* default_value;  ///< optional
    List<Function> hooks;
    bool has_hook_list, by_reference, variadic;
};

/// A variable in a closure's `use`.
struct Capture : NodeOf<Kind::Capture> {
    std::string_view name;
    bool by_reference;
};

enum class FunctionKind : uint8_t { Function, Method, Closure, Arrow, Hook };

/// A statement, a class member, an expression or a property hook, by `function_kind`.
struct Function : NodeOf<Kind::Function>, Declaration {
    FunctionKind function_kind;
    std::string_view name;  ///< empty for closures
    List<Parameter> parameters;
    List<Capture> captures;
    Type* return_type;  ///< optional
    Node* body;         ///< a Block, an expression after `=>`, or null after `;`
    bool returns_reference;
    bool is_generator;        ///< its own body has a `yield`
    bool has_parameter_list;  ///< false only for a hook without parentheses
};

enum class ClassKind : uint8_t { Class, Interface, Trait, Enum };

struct Class : NodeOf<Kind::Class>, Declaration {
    ClassKind class_kind;
    std::string_view name;  ///< empty if anonymous
    Name* parent;           ///< optional
    List<Name> interfaces;  ///< also what an interface extends
    Type* backing_type;     ///< optional
    List<> members;         ///< Function, ConstantGroup, PropertyGroup, EnumCase, TraitUse
};

/// `const` in a class or at the top level. Doc comments are on the declarators.
struct ConstantGroup : NodeOf<Kind::ConstantGroup>, Declaration {
    Type* type;  ///< optional
    List<Declarator> constants;
};

/// Doc comments are on the declarators.
struct PropertyGroup : NodeOf<Kind::PropertyGroup>, Declaration {
    Type* type;  ///< optional
    List<Declarator> properties;
};

struct EnumCase : NodeOf<Kind::EnumCase>, Declaration {
    std::string_view name;
    Node* value;  ///< optional
};

/// `trait::method insteadof ...` if `instead_of` is not empty, else `trait::method as modifiers alias`.
struct TraitRule : NodeOf<Kind::TraitRule> {
    Name* trait;  ///< optional with `as`
    std::string_view method;
    List<Name> instead_of;
    Modifiers modifiers;
    std::string_view alias;  ///< may be empty
};

struct TraitUse : NodeOf<Kind::TraitUse> {
    List<Name> traits;
    List<TraitRule> rules;
};

// ---- Generic access ----

/// Null if `node` is not a declaration.
const Declaration* declaration_of(const Node& node);

std::string_view kind_name(Kind kind);
std::string_view spelling(UnaryOp op);
std::string_view spelling(BinaryOp op);
std::string_view spelling(CastType type);
std::string_view spelling(IncludeKind kind);
std::string_view spelling(Magic which);
std::string_view spelling(ClassKind kind);

/// Calls `visit(context, child)` for each direct child.
void visit_children(const Node& node, void* context, void (*visit)(void*, const Node&));

/// Calls `callback(const Node&)` for each direct child, in source order.
template <class Callback>
void for_each_child(const Node& node, Callback callback) {
    visit_children(node, &callback,
                   [](void* context, const Node& child) { (*static_cast<Callback*>(context))(child); });
}

}  // namespace tusk::ast
