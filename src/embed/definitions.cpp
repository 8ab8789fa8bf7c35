#include "embed/definitions.h"

#include <algorithm>

#include "base/ascii.h"
#include "compiler/compile.h"
#include "embed/host.h"
#include "runtime/linking/link.h"

namespace tusk::embed::detail {
namespace {

using Role = Routine::Role;

constexpr NativeLayout kHostLayout = NativeLayout::of<HostObject>();

/// Names go into source text, so they must be no more than names.
void check_name(std::string_view name, bool may_have_namespace) {
    const auto is_allowed = [&](char c) {
        return ascii::is_alnum(c) || c == '_' || (c & 0x80) || (c == '\\' && may_have_namespace);
    };
    if (name.empty() || !std::ranges::all_of(name, is_allowed))
        throw Error(Error::Kind::Usage, fmt::format("\"{}\" is not a PHP name", name));
}

std::string signature_of(const Routine& routine) {
    std::string text = "(";
    for (size_t i = 0; i < routine.parameter_types.size(); ++i)
        text += fmt::format("{}{} $arg{}", i ? ", " : "", routine.parameter_types[i], i + 1);
    return text + (routine.role == Role::Constructor ? ") {}" : "): " + routine.return_type + " {}");
}

const Definition& definition_of(const tusk::Class& cls) {
    return cls.declaration->builtin ? static_cast<const Definition&>(*cls.declaration->builtin)
                                    : definition_of(*cls.parent);
}

Value run(const Routine& routine, void* self, Frame& frame) {
    Host& host = Host::running();
    std::vector<Value> arguments;
    arguments.reserve(routine.parameter_types.size());
    for (const tusk::Value& argument : std::span(frame.variables(), routine.parameter_types.size()))
        arguments.push_back(host.from_php(argument));
    Value result;
    host.call_back([&] { result = routine.body(self, arguments); });
    return result;
}

tusk::Value call_function(Frame& frame) {
    const Routine& routine = static_cast<const Definition&>(*frame.function->builtin).routines().front();
    return Host::running().to_php(run(routine, nullptr, frame));
}

tusk::Value call_member(Frame& frame) {
    const Function& method = *frame.function;
    const Routine& routine =
        *std::ranges::find(definition_of(*method.scope).routines(), method.name->view(), &Routine::name);
    if (routine.role == Role::Function) return Host::running().to_php(run(routine, nullptr, frame));

    Instance& instance = frame.self.as_object().as<HostObject>().instance;
    if (routine.role == Role::Constructor) {
        if (instance.object) throw_error("Cannot call constructor twice");
        instance = std::get<Instance>(run(routine, nullptr, frame).data());
        return {};
    }
    if (!instance.object) throw_error("The {} object has not been initialized", method.scope->display_name());
    return Host::running().to_php(run(routine, instance.object.get(), frame));
}

}  // namespace

HostObject* HostObject::cast(tusk::Object& object) {
    return object.cls().native == &kHostLayout ? &object.as<HostObject>() : nullptr;
}

std::string HostObject::construction_error() const {
    if (std::ranges::count(definition_of(cls()).routines(), Role::Constructor, &Routine::role)) return {};
    return fmt::format("Instantiation of class {} is not allowed", cls().display_name());
}

Definition::Definition(Routine function)
    : BuiltinDeclaration{}, routines_{std::move(function)}, entries_{call_function} {
    finish(routines_.front().name, "function", signature_of(routines_.front()));
}

Definition::Definition(const ClassDefinition& cls)
    : BuiltinDeclaration{}, routines_(cls.routines), type_(cls.type), entries_(routines_.size(), call_member) {
    std::string members;
    for (const Routine& routine : routines_) {
        check_name(routine.name, false);
        members += fmt::format("public {}function {}{}\n", routine.role == Role::Function ? "static " : "",
                               routine.name, signature_of(routine));
    }
    layout = &kHostLayout;
    finish(cls.name, "#[NotCloneable, NotSerializable] class", "{" + members + "}");
}

void Definition::finish(std::string_view full_name, std::string_view before_name, std::string_view after_name) {
    check_name(full_name, true);
    name = name_ = full_name.substr(full_name.starts_with('\\'));
    key = key_ = ascii::lowercase(name);
    const size_t past_namespace = name.rfind('\\') + 1;
    if (past_namespace) source_ = fmt::format("namespace {};", name.substr(0, past_namespace - 1));
    source = source_ += fmt::format("{} {}{}", before_name, name.substr(past_namespace), after_name);
    extension = "core";
    entries = entries_;
}

void Definition::declare() const {
    if (type_ ? find_class(name) != nullptr : find_function(name) != nullptr)
        throw Error(Error::Kind::Usage, fmt::format("The name {} is already in use", name));
    const auto [function, cls, symbol] = compile_builtin(*this).hoisted.front();
    if (cls) {
        declare_class(*cls);
    } else {
        function->name = &intern(name);
        declare_function(*function);
    }
}

}  // namespace tusk::embed::detail
