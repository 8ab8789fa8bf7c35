#include <algorithm>

#include "compiler/declarations.h"
#include "compiler/declarations/common.h"
#include "compiler/declarations/functions.h"
#include "compiler/declarations/members.h"
#include "compiler/declarations/types.h"
#include "runtime/convert.h"

namespace tusk::compiler {
namespace {

constexpr std::string_view kSuperglobals[] = {"GLOBALS", "_GET", "_POST",    "_COOKIE", "_FILES",
                                              "_SERVER", "_ENV", "_REQUEST", "_SESSION"};

bool is_promoted(const ast::Parameter& parameter) { return parameter.modifiers != 0 || parameter.has_hook_list; }

class ParameterCompiler {
public:
    ParameterCompiler(FileContext& file, Function& function, const ast::Function& declaration)
        : file_(file), function_(function), declaration_(declaration) {}

    void compile_all() {
        const ast::List<ast::Parameter> sources = declaration_.parameters;
        for (uint32_t i = 0; i < sources.size(); ++i) {
            if (!sources[i]->default_value && !sources[i]->variadic) function_.required_count = i + 1;
        }
        function_.parameters.reserve(sources.size());
        for (const ast::Parameter* source : sources) function_.parameters.push_back(compile(*source));
    }

private:
    Parameter compile(const ast::Parameter& source) {
        Parameter parameter;
        parameter.name = &intern(source.name);
        parameter.line = source.line;
        parameter.by_reference = source.by_reference;
        parameter.is_variadic = source.variadic;
        parameter.is_promoted = is_promoted(source);
        check_name_and_place(parameter);
        if (source.default_value) compile_default(parameter, *source.default_value);
        parameter.type = compile_type(file_, source.type, source.line);
        if (parameter.type.mask & (TypeDecl::kVoid | TypeDecl::kNever)) {
            file_.error(source.line, "{} cannot be used as a parameter type", parameter.type.to_string());
        }
        if (parameter.default_value.exists()) settle_default(parameter);

        const auto site = parameter.is_promoted ? AttributeSite::PromotedParameter : AttributeSite::Parameter;
        const Markers markers = compile_attributes(file_, source.attributes, site, source.line, parameter.attributes);
        parameter.is_sensitive = markers.has(Marker::SensitiveParameter);
        parameter.prefers_reference = markers.has(Marker::PreferRef);
        if (parameter.is_promoted) promote(source, parameter.type);
        return parameter;
    }

    void check_name_and_place(const Parameter& parameter) {
        const std::string_view name = *parameter.name;
        if (std::find(std::begin(kSuperglobals), std::end(kSuperglobals), name) != std::end(kSuperglobals)) {
            file_.error(parameter.line, "Cannot re-assign auto-global variable {}", name);
        }
        for (const Parameter& earlier : function_.parameters) {
            if (earlier.name == parameter.name) file_.error(parameter.line, "Redefinition of parameter ${}", name);
        }
        if (name == "this") file_.error(parameter.line, "Cannot use $this as parameter");
        if (!function_.parameters.empty() && function_.parameters.back().is_variadic) {
            file_.error(parameter.line, "Only the last parameter can be variadic");
        }
    }

    void compile_default(Parameter& parameter, const ast::Node& value) {
        if (parameter.is_variadic) file_.error(parameter.line, "Variadic parameter cannot have a default value");
        const BuiltinDeclaration* stub = file_.options.builtin;
        const std::string_view text = stub ? stub->source.substr(value.begin, value.end - value.begin) : "";
        if (text == "UNKNOWN") return;
        parameter.default_value = compile_initializer(file_, value, AllowNew::Yes);
        // PHP shows a builtin's default as its stub spells it.
        if (stub) parameter.default_value.source = &intern(text);
    }

    void settle_default(Parameter& parameter) {
        Initializer& value = parameter.default_value;
        const bool implies_null =
            value.literal.is_null() && !parameter.type.allows(Type::Null) && !parameter.is_promoted;
        if (implies_null) parameter.type.mask |= TypeDecl::kNull;
        const bool fits = fit_default(parameter.type, value);
        if (file_.options.builtin) return;

        const bool is_required = function_.parameters.size() < function_.required_count;
        if (implies_null) {
            file_.diagnose(Severity::Deprecated, parameter.line,
                           "{}(): Implicitly marking parameter ${} as nullable is deprecated, the explicit nullable "
                           "type must be used instead",
                           function_name(), *parameter.name);
        } else if (is_required) {
            file_.diagnose(Severity::Deprecated, parameter.line,
                           "{}(): Optional parameter ${} declared before required parameter ${} is implicitly treated "
                           "as a required parameter",
                           function_name(), *parameter.name,
                           declaration_.parameters[function_.required_count - 1]->name);
        }
        if (!fits) {
            file_.error(parameter.line, "Cannot use {} as default value for parameter ${} of type {}",
                        type_name(value.literal), *parameter.name, parameter.type.to_string());
        }
        if (is_required) value = {};
    }

    void promote(const ast::Parameter& source, const TypeDecl& type) {
        if (!function_.is(FunctionFlag::Constructor)) {
            file_.error(source.line, "Cannot declare promoted property outside a constructor");
        }
        if (function_.is(FunctionFlag::Abstract)) {
            file_.error(source.line, "Cannot declare promoted property in an abstract constructor");
        }
        if (source.variadic) file_.error(source.line, "Cannot declare variadic promoted property");
        compile_promoted_property(file_, source, type);
    }

    std::string function_name() const {
        if (declaration_.function_kind != ast::FunctionKind::Method) return function_.name->c_str();
        return fmt::format("{}::{}", current_class_name(file_), *function_.name);
    }

    FileContext& file_;
    Function& function_;
    const ast::Function& declaration_;
};

}  // namespace

void compile_parameters(FileContext& file, Function& function, const ast::Function& declaration) {
    ParameterCompiler(file, function, declaration).compile_all();
}

}  // namespace tusk::compiler
