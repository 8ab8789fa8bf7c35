#include "runtime/convert.h"
#include "runtime/linking/steps.h"

namespace tusk::linking {
namespace {

constexpr size_t kLongestShownString = 10;

std::string literal_text(const Value& value) {
    if (value.is_null()) return "null";
    if (value.is_bool()) return value.is_true() ? "true" : "false";
    if (value.is_array()) return value.as_array().is_empty() ? "[]" : "[...]";
    if (!value.is_string()) return std::string(to_string(value)->view());
    const std::string_view text = value.as_string();
    return fmt::format("'{}{}'", text.substr(0, kLongestShownString), text.size() > kLongestShownString ? "..." : "");
}

std::string default_text(const Function& function, const Initializer& value) {
    if (!value.exists()) return "<default>";
    if (value.source && (value.is_constant_name || function.is(FunctionFlag::Builtin))) {
        return std::string(value.source->view().substr(value.source->view().starts_with('\\')));
    }
    return value.code ? "<expression>" : literal_text(value.literal);
}

}  // namespace

std::string signature_of(ScopedMethod method) {
    const Function& function = *method.function;
    std::string text = fmt::format("{}{}::{}(", function.is(FunctionFlag::ReturnsReference) ? "& " : "",
                                   function.scope->display_name(), *function.name);
    for (size_t i = 0; i < function.parameters.size(); ++i) {
        const Parameter& parameter = function.parameters[i];
        if (i > 0) text += ", ";
        if (parameter.type.is_declared()) text += parameter.type.to_string(method.scope) + ' ';
        text += fmt::format("{}{}${}", parameter.by_reference ? "&" : "", parameter.is_variadic ? "..." : "",
                            *parameter.name);
        if (i >= function.required_count && !parameter.is_variadic) {
            text += " = " + default_text(function, parameter.default_value);
        }
    }
    text += ')';
    if (function.return_type.is_declared()) text += ": " + function.return_type.to_string(method.scope);
    return text;
}

}  // namespace tusk::linking
