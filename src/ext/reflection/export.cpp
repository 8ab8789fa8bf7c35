#include "ext/reflection/export.h"

#include <algorithm>

#include "base/ascii.h"
#include "ext/core/extensions.h"
#include "ext/reflection/declarations.h"
#include "ext/standard/system/info.h"
#include "runtime/backtrace.h"
#include "runtime/closure.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/members.h"
#include "runtime/properties.h"

namespace tusk::ext::reflection {
namespace {

std::string_view word_if(bool condition, std::string_view word) { return condition ? word : ""; }

std::string keywords(int64_t modifiers) {
    std::string text;
    for (const std::string_view name : modifier_names(modifiers)) text.append(name).append(" ");
    return text;
}

std::string literal_text(const Value& value) {
    if (!value.is_array()) return format_scalar(value, SIZE_MAX);
    check_native_stack();
    const bool is_list = value.as_array().is_list();
    std::string text;
    for (auto [key, element] : value.as_array()) {
        if (!text.empty()) text += ", ";
        if (!is_list) text += literal_text(key.to_value()) + " => ";
        text += literal_text(element);
    }
    return "[" + text + "]";
}

std::string initializer_text(const Initializer& value) {
    if (!value.exists()) return "<default>";
    return value.source ? std::string(value.source->view()) : literal_text(value.literal);
}

std::string constant_text(const Value& value) {
    if (value.is_array() || value.is_object()) return value.is_array() ? "Array" : "Object";
    return std::string(to_string(value)->view());
}

std::string provenance(bool is_builtin, const BuiltinDeclaration* builtin, bool is_deprecated = false) {
    return fmt::format("{}{}{}{}", is_builtin ? "internal" : "user", word_if(is_deprecated, ", deprecated"),
                       word_if(builtin, ":"), builtin ? extension_spelling(builtin->extension) : "");
}

std::string ancestry(const Function& method, const Class& through) {
    std::string text;
    const Function* overridden = through.parent ? through.parent->find_method(*method.name) : nullptr;
    if (method.scope != &through) {
        text = fmt::format(", inherits {}", method.scope->display_name());
    } else if (overridden && overridden->visibility != Visibility::Private) {
        text = fmt::format(", overwrites {}", overridden->scope->display_name());
    }
    return text;
}

std::string access_names(int access) {
    if (access == IniSetting::kAll) return "ALL";
    std::string names;
    int bit = 1;
    for (const std::string_view name : {"USER", "PERDIR", "SYSTEM"}) {
        if (access & std::exchange(bit, bit * 2)) names.append(word_if(!names.empty(), ",")).append(name);
    }
    return names;
}

std::string_view initial_value(const IniSetting& setting) {
    return ini().get_configured(setting.name).value_or(setting.default_value ? setting.default_value : "");
}

std::vector<const IniSetting*> settings_of(std::string_view extension) {
    std::vector<const IniSetting*> settings;
    for (const IniSetting& setting : Ini::settings()) {
        if (ascii::equal_ignoring_case(setting.extension, extension)) settings.push_back(&setting);
    }
    return settings;
}

class Exporter {
public:
    std::string take() { return std::move(text_); }

    void add_function(const Function& function, const Class* through, Object* closure) {
        const bool is_closure = closure && !through;
        add_doc_comment(function.origin);
        std::string notes =
            provenance(is_internal(function), builtin_of(function), function.is(FunctionFlag::Deprecated));
        if (through) notes += ancestry(function, *through);
        if (const Function* prototype =
                function.scope ? prototype_in(through ? *through : *function.scope, function) : nullptr) {
            notes += fmt::format(", prototype {}", prototype->scope->display_name());
        }
        const int64_t modifiers = modifiers_of(function);
        line("{} [ <{}{}> {}{}{} {}{} ] {{",
             is_closure || function.is(FunctionFlag::Closure) ? "Closure"
             : function.scope                                 ? "Method"
                                                              : "Function",
             notes, word_if(function.is(FunctionFlag::Constructor), ", ctor"),
             keywords(modifiers & (modifier::kAbstract | modifier::kFinal | modifier::kStatic)),
             function.scope ? fmt::format("{} ", name_of(function.visibility)) : "",
             function.scope ? "method" : "function", word_if(function.is(FunctionFlag::ReturnsReference), "&"),
             function.name->c_str());
        indent_ += 2;
        if (const Origin& origin = function.origin; origin.file)
            line("@@ {} {} - {}", *origin.file, origin.line, origin.end_line);
        if (is_closure) add_bound_variables(*static_variables_of(function, Closure::cast(*closure)));
        add_signature(function);
        close();
    }

    void add_class(Class& cls, Object* object) {
        const Origin& origin = cls.declaration->origin;
        add_doc_comment(origin);
        std::string kind(cls.kind_name());
        kind[0] = ascii::to_upper(kind[0]);
        const bool shows_modifiers = cls.kind == ClassKind::Class;
        line("{} [ <{}> {}{}{} {}{} ] {{", object ? "Object of class" : kind,
             provenance(cls.is(ClassFlag::Builtin), cls.declaration->builtin),
             word_if((cls.kind != ClassKind::Interface && is_iterable(cls)) || cls.is(ClassFlag::HasHooks),
                     "<iterateable> "),
             shows_modifiers ? keywords(modifiers_of(cls)) : "", cls.kind_name(), cls.display_name(), supertypes(cls));
        indent_ += 2;
        if (origin.file) line("@@ {} {}-{}", *origin.file, origin.line, origin.end_line);
        add_constants(cls);
        add_properties(cls, true);
        add_methods(cls, true, object);
        add_properties(cls, false);
        if (object) add_dynamic_properties(*object);
        add_methods(cls, false, object);
        close();
    }

    void add_property(const Property& property) {
        add_doc_comment(property.origin);
        std::string text =
            keywords(modifiers_of(property) & ~modifier::kVirtual).append(word_if(property.is_virtual, "virtual "));
        if (property.type.is_declared()) text += property.type.to_string() + " ";
        text += fmt::format("${}", *property.name);
        if (property.default_value.exists() && !property.is_virtual)
            text += " = " + initializer_text(property.default_value);
        if (property.has_hooks())
            text += fmt::format(" {{{}{} }}", hook_text(property.get_hook, "get"), hook_text(property.set_hook, "set"));
        line("Property [ {} ]", text);
    }

    void add_dynamic_property(std::string_view name) { line("Property [ <dynamic> public ${} ]", name); }

    void add_class_constant(ClassConstant& constant) {
        const Value& value = value_of(constant);
        add_doc_comment(constant.origin);
        line("Constant [ {}{} {} ] {{ {} }}", keywords(modifiers_of(constant)),
             constant.type.is_declared() ? constant.type.to_string() : std::string(type_name(value)), *constant.name,
             constant_text(value));
    }

    void add_constant(const Constant& constant) {
        const bool is_persistent = !constant.file && !constant.value.is_resource();
        const std::string notes = fmt::format("{}{}{}", word_if(is_persistent, "persistent"),
                                              word_if(is_persistent && constant.is_deprecated, ", "),
                                              word_if(constant.is_deprecated, "deprecated"));
        line("Constant [ {}{} {} ] {{ {} }}", notes.empty() ? "" : "<" + notes + "> ", type_name(constant.value),
             *constant.name, constant_text(constant.value));
    }

    void add_attribute(const Attribute& attribute) {
        if (attribute.arguments.empty()) return line("Attribute [ {} ]", *attribute.name);
        open("Attribute [ {} ] {{", *attribute.name);
        open("- Arguments [{}] {{", attribute.arguments.size());
        size_t number = 0;
        for (const auto& [name, value] : attribute.arguments) {
            line("Argument #{} [ {}{} ]", number++, name ? fmt::format("{} = ", *name) : "", initializer_text(value));
        }
        close();
        close();
    }

    void add_extension(std::string_view name) {
        const std::vector<std::string_view> all = loaded_extensions();
        open("Extension [ <persistent> extension #{} {} version {} ] {{", std::ranges::find(all, name) - all.begin(),
             name, find_constant("PHP_VERSION")->value.as_string());
        add_settings(settings_of(name));
        if (const std::vector<Constant*> constants = constants_of(name); !constants.empty()) {
            open_section("Constants", constants.size());
            for (const Constant* constant : constants) add_constant(*constant);
            close();
        }
        if (const std::vector<Function*> functions = functions_of(name); !functions.empty()) {
            text_ += '\n';
            open("- Functions {{");
            for (const Function* function : functions) add_function(*function, nullptr, nullptr);
            close();
        }
        if (const std::vector<Class*> classes = classes_of(name); !classes.empty()) {
            open_section("Classes", classes.size());
            for (Class* cls : classes) {
                if (cls != classes.front()) text_ += '\n';
                add_class(*cls, nullptr);
            }
            close();
        }
        close();
    }

private:
    template <class... Args>
    void line(Format<Args...> format, const Args&... args) {
        text_.append(indent_, ' ').append(fmt::format(format, args...)).append("\n");
    }
    template <class... Args>
    void open(Format<Args...> format, const Args&... args) {
        line(format, args...);
        indent_ += 2;
    }
    void open_section(std::string_view title, size_t count) {
        text_ += '\n';
        open("- {} [{}] {{", title, count);
    }
    void close() {
        indent_ -= 2;
        line("}}");
    }

    static std::string hook_text(const Function* hook, std::string_view name) {
        return hook ? fmt::format(" {}{};", word_if(hook->is(FunctionFlag::Final), "final "), name) : "";
    }

    static std::string supertypes(const Class& cls) {
        std::string text;
        if (const Type backing = cls.declaration->backing_type; backing != Type::Undefined)
            text = backing == Type::Int ? ": int" : ": string";
        if (cls.parent) text += fmt::format(" extends {}", cls.parent->display_name());
        std::string_view separator = cls.kind == ClassKind::Interface ? " extends " : " implements ";
        for (const Class* interface : cls.interfaces)
            text.append(std::exchange(separator, ", ")).append(*interface->name);
        return text;
    }

    void add_doc_comment(const Origin& origin) {
        if (!origin.doc_comment.empty()) line("{}", origin.doc_comment);
    }

    void add_bound_variables(const Array& variables) {
        if (variables.is_empty()) return;
        open_section("Bound Variables", variables.size());
        size_t number = 0;
        for (auto [name, value] : variables) line("  Variable #{} [ ${} ]", number++, name.as_string());
        close();
    }

    void add_signature(const Function& function) {
        if (!function.parameters.empty() || function.return_type.is_declared() || builtin_of(function)) {
            open_section("Parameters", function.parameters.size());
            for (uint32_t i = 0; i < function.parameters.size(); ++i) line("{}", export_parameter(function, i));
            close();
        }
        if (!function.return_type.is_declared()) return;
        line("- {} [ {} ]", function.is(FunctionFlag::TentativeReturnType) ? "Tentative return" : "Return",
             function.return_type.to_string());
    }

    void add_constants(Class& cls) {
        std::vector<ClassConstant*> cases;
        std::vector<ClassConstant*> constants;
        for (auto [name, constant] : cls.constants) (constant.is_case ? cases : constants).push_back(&constant);
        if (!cases.empty()) {
            open_section("Enum cases", cases.size());
            for (ClassConstant* constant : cases) add_case(*constant);
            close();
        }
        open_section("Constants", constants.size());
        for (ClassConstant* constant : constants) add_class_constant(*constant);
        close();
    }

    void add_case(ClassConstant& constant) {
        add_doc_comment(constant.origin);
        if (!constant.initializer.exists()) return line("Case {}", *constant.name);
        line("Case {} = {}", *constant.name, constant_text(enum_case_value(value_of(constant).as_object())));
    }

    void add_properties(const Class& cls, bool statics) {
        std::vector<const Property*> properties;
        for (auto [name, property] : cls.properties) {
            if (property.is_static == statics && belongs_to(cls, property)) properties.push_back(&property);
        }
        open_section(statics ? "Static properties" : "Properties", properties.size());
        for (const Property* property : properties) add_property(*property);
        close();
    }

    void add_dynamic_properties(const Object& object) {
        std::vector<std::string_view> names;
        for (auto [name, value] : object.dynamic_properties() ? *object.dynamic_properties() : Array::empty()) {
            if (!object.cls().properties.find(name.as_string())) names.push_back(name.as_string());
        }
        open_section("Dynamic properties", names.size());
        for (const std::string_view name : names) add_dynamic_property(name);
        close();
    }

    void add_methods(const Class& cls, bool statics, Object* object) {
        std::vector<const Function*> methods;
        for (auto [key, method] : cls.methods) {
            const bool is_visible = method.visibility != Visibility::Private || method.scope == &cls;
            if (method.is(FunctionFlag::Static) == statics && is_visible)
                methods.push_back(find_method_of(cls, key, object));
        }
        open_section(statics ? "Static methods" : "Methods", methods.size());
        for (const Function* method : methods) {
            if (method != methods.front()) text_ += '\n';
            add_function(*method, &cls, nullptr);
        }
        close();
    }

    void add_settings(const std::vector<const IniSetting*>& settings) {
        if (settings.empty()) return;
        text_ += '\n';
        open("- INI {{");
        for (const IniSetting* setting : settings) {
            open("Entry [ {} <{}> ]", setting->name, access_names(setting->access));
            const std::string_view current = ini().get_string(setting->name);
            const std::string_view initial = initial_value(*setting);
            line("Current = '{}'", current);
            if (current != initial) line("Default = '{}'", initial);
            close();
        }
        close();
    }

    std::string text_;
    size_t indent_ = 0;
};

template <class Add, class... Args>
std::string exported(Add add, Args&&... args) {
    Exporter exporter;
    (exporter.*add)(std::forward<Args>(args)...);
    return exporter.take();
}

}  // namespace

std::string export_parameter(const Function& function, uint32_t position) {
    const Parameter& parameter = function.parameters[position];
    const bool is_required = position < function.required_count;
    return fmt::format("Parameter #{} [ <{}> {}{}{}${}{} ]", position, is_required ? "required" : "optional",
                       parameter.type.is_declared() ? parameter.type.to_string() + " " : "",
                       word_if(parameter.by_reference, "&"), word_if(parameter.is_variadic, "..."), *parameter.name,
                       is_required || parameter.is_variadic ? "" : " = " + initializer_text(parameter.default_value));
}

std::string export_function(const Function& function, const Class* through, Object* closure) {
    return exported(&Exporter::add_function, function, through, closure);
}
std::string export_class(Class& cls, Object* object) { return exported(&Exporter::add_class, cls, object); }
std::string export_property(const Property& property) { return exported(&Exporter::add_property, property); }
std::string export_dynamic_property(std::string_view name) { return exported(&Exporter::add_dynamic_property, name); }
std::string export_class_constant(ClassConstant& constant) { return exported(&Exporter::add_class_constant, constant); }
std::string export_constant(const Constant& constant) { return exported(&Exporter::add_constant, constant); }
std::string export_attribute(const Attribute& attribute) { return exported(&Exporter::add_attribute, attribute); }

std::string export_extension(std::string_view name) {
    const std::string_view spelling = extension_spelling(name);
    return spelling.empty() ? "" : exported(&Exporter::add_extension, spelling);
}

std::string export_extension_info(std::string_view name) {
    const std::string_view spelling = extension_spelling(name);
    return spelling.empty() ? std::string() : describe_extension(spelling);
}

}  // namespace tusk::ext::reflection
