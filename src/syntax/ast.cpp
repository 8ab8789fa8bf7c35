#include "syntax/ast.h"

namespace tusk::ast {
namespace {

class ChildVisitor {
public:
    ChildVisitor(const Node& parent, void* context, void (*visit)(void*, const Node&))
        : parent_(parent), context_(context), visit_(visit) {}

    template <class T, class... Members>
    void fields(Members... members) const {
        (field(parent_.as<T>().*members), ...);
    }

private:
    void field(const Node* child) const {
        if (child) visit_(context_, *child);
    }
    template <class T>
    void field(List<T> children) const {
        for (const T* child : children) field(child);
    }
    void field(const Arguments& arguments) const { field(arguments.items); }

    const Node& parent_;
    void* context_;
    void (*visit_)(void*, const Node&);
};

}  // namespace

void visit_children(const Node& node, void* context, void (*visit)(void*, const Node&)) {
    const ChildVisitor v(node, context, visit);
    switch (node.kind) {
        case Kind::Interpolation: return v.fields<Interpolation>(&Interpolation::parts);
        case Kind::Constant: return v.fields<Constant>(&Constant::name);
        case Kind::Array: return v.fields<Array>(&Array::items);
        case Kind::Variable: return v.fields<Variable>(&Variable::name_expression);
        case Kind::Index: return v.fields<Index>(&Index::base, &Index::index);
        case Kind::Property: return v.fields<Property>(&Property::object, &Property::name);
        case Kind::StaticProperty: return v.fields<StaticProperty>(&StaticProperty::class_ref, &StaticProperty::name);
        case Kind::ClassConstant: return v.fields<ClassConstant>(&ClassConstant::class_ref, &ClassConstant::name);
        case Kind::Call: return v.fields<Call>(&Call::callee, &Call::arguments);
        case Kind::MethodCall:
            return v.fields<MethodCall>(&MethodCall::object, &MethodCall::name, &MethodCall::arguments);
        case Kind::StaticCall:
            return v.fields<StaticCall>(&StaticCall::class_ref, &StaticCall::name, &StaticCall::arguments);
        case Kind::New: return v.fields<New>(&New::class_ref, &New::arguments);
        case Kind::Unary: return v.fields<Unary>(&Unary::operand);
        case Kind::Binary: return v.fields<Binary>(&Binary::left, &Binary::right);
        case Kind::Assign: return v.fields<Assign>(&Assign::target, &Assign::value);
        case Kind::CompoundAssign: return v.fields<CompoundAssign>(&CompoundAssign::target, &CompoundAssign::value);
        case Kind::Ternary: return v.fields<Ternary>(&Ternary::condition, &Ternary::if_true, &Ternary::if_false);
        case Kind::Cast: return v.fields<Cast>(&Cast::operand);
        case Kind::InstanceOf: return v.fields<InstanceOf>(&InstanceOf::operand, &InstanceOf::class_ref);
        case Kind::Isset: return v.fields<Isset>(&Isset::operand);
        case Kind::Include: return v.fields<Include>(&Include::operand);
        case Kind::Yield: return v.fields<Yield>(&Yield::key, &Yield::value);
        case Kind::Match: return v.fields<Match>(&Match::subject, &Match::arms);
        case Kind::Block: return v.fields<Block>(&Block::statements);
        case Kind::ExpressionStatement: return v.fields<ExpressionStatement>(&ExpressionStatement::expression);
        case Kind::Echo: return v.fields<Echo>(&Echo::value);
        case Kind::If: return v.fields<If>(&If::branches);
        case Kind::While: return v.fields<While>(&While::condition, &While::body);
        case Kind::DoWhile: return v.fields<DoWhile>(&DoWhile::body, &DoWhile::condition);
        case Kind::For: return v.fields<For>(&For::initializers, &For::conditions, &For::steps, &For::body);
        case Kind::Foreach: return v.fields<Foreach>(&Foreach::subject, &Foreach::key, &Foreach::value, &Foreach::body);
        case Kind::Switch: return v.fields<Switch>(&Switch::subject, &Switch::cases);
        case Kind::Break: return v.fields<Break>(&Break::depth);
        case Kind::Continue: return v.fields<Continue>(&Continue::depth);
        case Kind::Return: return v.fields<Return>(&Return::value);
        case Kind::Try: return v.fields<Try>(&Try::body, &Try::catches, &Try::finally);
        case Kind::Global: return v.fields<Global>(&Global::variable);
        case Kind::StaticVariable: return v.fields<StaticVariable>(&StaticVariable::value);
        case Kind::Unset: return v.fields<Unset>(&Unset::target);
        case Kind::Declare: return v.fields<Declare>(&Declare::directives, &Declare::body);
        case Kind::Namespace: return v.fields<Namespace>(&Namespace::body);
        case Kind::Use: return v.fields<Use>(&Use::items);
        case Kind::Function:
            return v.fields<Function>(&Function::attributes, &Function::parameters, &Function::captures,
                                      &Function::return_type, &Function::body);
        case Kind::Class:
            return v.fields<Class>(&Class::attributes, &Class::backing_type, &Class::parent, &Class::interfaces,
                                   &Class::members);
        case Kind::ConstantGroup:
            return v.fields<ConstantGroup>(&ConstantGroup::attributes, &ConstantGroup::type, &ConstantGroup::constants);
        case Kind::PropertyGroup:
            return v.fields<PropertyGroup>(&PropertyGroup::attributes, &PropertyGroup::type,
                                           &PropertyGroup::properties);
        case Kind::EnumCase: return v.fields<EnumCase>(&EnumCase::attributes, &EnumCase::value);
        case Kind::TraitUse: return v.fields<TraitUse>(&TraitUse::traits, &TraitUse::rules);
        case Kind::Type: return v.fields<Type>(&Type::name, &Type::members);
        case Kind::ArrayItem: return v.fields<ArrayItem>(&ArrayItem::key, &ArrayItem::value);
        case Kind::Argument: return v.fields<Argument>(&Argument::value);
        case Kind::MatchArm: return v.fields<MatchArm>(&MatchArm::conditions, &MatchArm::result);
        case Kind::IfBranch: return v.fields<IfBranch>(&IfBranch::condition, &IfBranch::body);
        case Kind::SwitchCase: return v.fields<SwitchCase>(&SwitchCase::value, &SwitchCase::body);
        case Kind::Catch: return v.fields<Catch>(&Catch::types, &Catch::body);
        case Kind::Attribute: return v.fields<Attribute>(&Attribute::name, &Attribute::arguments);
        case Kind::Parameter:
            return v.fields<Parameter>(&Parameter::attributes, &Parameter::type, &Parameter::default_value,
                                       &Parameter::hooks);
        case Kind::Declarator: return v.fields<Declarator>(&Declarator::value, &Declarator::hooks);
        case Kind::TraitRule: return v.fields<TraitRule>(&TraitRule::trait, &TraitRule::instead_of);
        case Kind::Int:
        case Kind::Float:
        case Kind::String:
        case Kind::MagicConstant:
        case Kind::Goto:
        case Kind::Label:
        case Kind::HaltCompiler:
        case Kind::Name:
        case Kind::UseItem:
        case Kind::Capture: return;
    }
}

const Declaration* declaration_of(const Node& node) {
    switch (node.kind) {
        case Kind::Function: return &node.as<Function>();
        case Kind::Class: return &node.as<Class>();
        case Kind::ConstantGroup: return &node.as<ConstantGroup>();
        case Kind::PropertyGroup: return &node.as<PropertyGroup>();
        case Kind::EnumCase: return &node.as<EnumCase>();
        case Kind::Parameter: return &node.as<Parameter>();
        default: return nullptr;
    }
}

std::string_view kind_name(Kind kind) {
#define TUSK_AST_NAME(name) #name,
    static constexpr std::string_view kNames[] = {TUSK_AST_KINDS(TUSK_AST_NAME)};
#undef TUSK_AST_NAME
    return kNames[static_cast<size_t>(kind)];
}

std::string_view spelling(UnaryOp op) {
    static constexpr std::string_view kSpellings[] = {"+",  "-", "!",     "~",     "++",    "--",         "++",
                                                      "--", "@", "clone", "print", "throw", "yield from", "empty"};
    return kSpellings[static_cast<size_t>(op)];
}

std::string_view spelling(BinaryOp op) {
    static constexpr std::string_view kSpellings[] = {"+", "-",  "*",   "/",  "%",  "**",  ".",   "<<", ">>",
                                                      "&", "|",  "^",   "==", "!=", "===", "!==", "<",  "<=",
                                                      ">", ">=", "<=>", "&&", "||", "xor", "??",  "|>"};
    return kSpellings[static_cast<size_t>(op)];
}

std::string_view spelling(CastType type) {
    static constexpr std::string_view kSpellings[] = {"int",    "float", "string", "array",
                                                      "object", "bool",  "unset",  "void"};
    return kSpellings[static_cast<size_t>(type)];
}

std::string_view spelling(IncludeKind kind) {
    static constexpr std::string_view kSpellings[] = {"include", "include_once", "require", "require_once", "eval"};
    return kSpellings[static_cast<size_t>(kind)];
}

std::string_view spelling(Magic which) {
    static constexpr std::string_view kSpellings[] = {"__LINE__",     "__FILE__",     "__DIR__",
                                                      "__CLASS__",    "__TRAIT__",    "__METHOD__",
                                                      "__FUNCTION__", "__PROPERTY__", "__NAMESPACE__"};
    return kSpellings[static_cast<size_t>(which)];
}

std::string_view spelling(ClassKind kind) {
    static constexpr std::string_view kSpellings[] = {"class", "interface", "trait", "enum"};
    return kSpellings[static_cast<size_t>(kind)];
}

}  // namespace tusk::ast
