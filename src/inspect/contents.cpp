#include "inspect/contents.h"

namespace tusk::inspect {

Contents::Contents(const Unit& unit) {
    add_function(unit.script, "script");
    for (const Unit::Hoisted& hoisted : unit.hoisted) {
        if (hoisted.function) add_named(*hoisted.function);
        if (hoisted.cls) add_class(*hoisted.cls);
    }
}

void Contents::add_named(const Function& function) {
    add_function(&function, fmt::format("function {}", function.name->c_str()));
}

void Contents::add_class(ClassDecl& cls) {
    if (!seen_.insert(&cls).second) return;
    classes.push_back(&cls);
    const std::string_view name = cls.name->c_str();
    for (const ClassConstant& constant : cls.constants)
        add_function(constant.initializer.code, fmt::format("value of {}::{}", name, *constant.name));
    for (const Property& property : cls.properties) {
        add_function(property.default_value.code, fmt::format("default of {}::${}", name, *property.name));
        for (const Function* hook : {property.get_hook, property.set_hook}) {
            if (hook) add_function(hook, fmt::format("hook {}::{}", name, *hook->name));
        }
    }
    for (const Function* method : cls.methods) add_function(method, fmt::format("method {}::{}", name, *method->name));
}

void Contents::add_function(const Function* function, const std::string& title) {
    if (!function || !function->body || !seen_.insert(function).second) return;
    const Body& body = *function->body;
    functions.push_back({title, &body});
    for (const Parameter& parameter : function->parameters)
        add_function(parameter.default_value.code, fmt::format("default of ${} in {}", *parameter.name, title));
    for (const ConstantDecl& constant : body.constant_declarations)
        add_function(constant.value.code, fmt::format("value of {}", *constant.name));
    for (const Function* inner : body.functions) add_named(*inner);
    for (ClassDecl* cls : body.classes) add_class(*cls);
}

}  // namespace tusk::inspect
