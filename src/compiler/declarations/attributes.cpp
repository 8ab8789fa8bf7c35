#include "compiler/declarations/attributes.h"

#include <algorithm>

#include "base/ascii.h"
#include "compiler/declarations.h"

namespace tusk::compiler {
namespace {

// The values of Attribute::TARGET_*.
constexpr uint32_t kClass = 1;
constexpr uint32_t kFunction = 2;
constexpr uint32_t kMethod = 4;
constexpr uint32_t kProperty = 8;
constexpr uint32_t kClassConstant = 16;
constexpr uint32_t kParameter = 32;
constexpr uint32_t kConstant = 64;
constexpr uint32_t kAnywhere = 127;

/// By bit.
constexpr std::string_view kTargetNames[] = {"class",          "function",  "method",  "property",
                                             "class constant", "parameter", "constant"};
/// By AttributeSite.
constexpr uint32_t kSiteTargets[] = {kClass,         kFunction,  kMethod,   kMethod,    kProperty,
                                     kClassConstant, kParameter, kConstant, kParameter, kProperty};

struct KnownAttribute {
    std::string_view name;
    Marker marker;
    uint32_t targets = kAnywhere;
};

constexpr KnownAttribute kBuiltinAttributes[] = {
    {"Attribute", Marker::Attribute, kClass},
    {"Override", Marker::Override, kMethod | kProperty},
    {"Deprecated", Marker::Deprecated, kClass | kFunction | kMethod | kClassConstant | kConstant},
    {"NoDiscard", Marker::NoDiscard, kFunction | kMethod},
    {"SensitiveParameter", Marker::SensitiveParameter, kParameter},
    {"AllowDynamicProperties", Marker::AllowDynamicProperties, kClass},
    {"ReturnTypeWillChange", Marker::ReturnTypeWillChange, kMethod},
    {"DelayedTargetValidation", Marker::DelayedTargetValidation},
};

constexpr KnownAttribute kStubAttributes[] = {
    {"Alias", Marker::ForStubgen},          {"Native", Marker::ForStubgen},
    {"Tentative", Marker::Tentative},       {"NamedArguments", Marker::NamedArguments},
    {"PreferRef", Marker::PreferRef},       {"NotSerializable", Marker::NotSerializable},
    {"NotCloneable", Marker::NotCloneable}, {"StrictProperties", Marker::StrictProperties},
    {"Virtual", Marker::Virtual},
};

const KnownAttribute* find_known(std::span<const KnownAttribute> table, std::string_view name) {
    for (const KnownAttribute& known : table) {
        if (ascii::equal_ignoring_case(known.name, name)) return &known;
    }
    return nullptr;
}

uint32_t target_of(AttributeSite site) { return kSiteTargets[static_cast<size_t>(site)]; }

std::string target_names(uint32_t targets) {
    std::string names;
    for (size_t bit = 0; bit < std::size(kTargetNames); ++bit) {
        if (targets & (1U << bit)) names.append(names.empty() ? "" : ", ").append(kTargetNames[bit]);
    }
    return names;
}

/// Whether a builtin attribute of a promoted parameter is meant only for its other role.
bool is_for_other_role(String& name, AttributeSite site) {
    if (site != AttributeSite::PromotedParameter && site != AttributeSite::PromotedProperty) return false;
    const KnownAttribute* known = find_known(kBuiltinAttributes, name);
    return known && !(known->targets & target_of(site)) && (known->targets & (kParameter | kProperty));
}

/// What sort of class the attribute cannot go on, if `cls` is one; otherwise empty.
std::string_view unsuitable_sort(Marker marker, const ClassDecl& cls) {
    constexpr std::string_view kKinds[] = {"class", "interface", "trait", "enum"};
    const std::string_view kind = kKinds[static_cast<size_t>(cls.kind)];
    if (marker == Marker::Deprecated) return cls.kind == ClassKind::Trait ? "" : kind;
    if (marker != Marker::Attribute && marker != Marker::AllowDynamicProperties) return "";
    if (cls.kind != ClassKind::Class) return kind;
    if (marker == Marker::Attribute) return cls.flags.has(ClassFlag::Abstract) ? "abstract class" : "";
    return cls.flags.has(ClassFlag::Readonly) ? "readonly class" : "";
}

/// Why the attribute cannot go on this declaration although its target is right; otherwise empty.
std::string objection(const FileContext& file, const KnownAttribute& known, AttributeSite site) {
    if (site == AttributeSite::Hook && known.marker == Marker::NoDiscard) {
        return "#[\\NoDiscard] is not supported for property hooks";
    }
    if (site != AttributeSite::Class || file.options.builtin) return {};
    const std::string_view sort = unsuitable_sort(known.marker, *file.current_class);
    if (sort.empty()) return {};
    return fmt::format("Cannot apply #[\\{}] to {} {}", known.name, sort, file.current_class->name->c_str());
}

Attribute compile_attribute(FileContext& file, const ast::Attribute& source, String& name, uint32_t line) {
    Attribute attribute{.name = &name, .arguments = {}, .line = source.line, .strict_types = file.strict_types};
    bool has_named = false;
    for (const ast::Argument* argument : source.arguments.items) {
        if (argument->spread) file.error(line, "Cannot use unpacking in attribute argument list");
        String* label = argument->name.empty() ? nullptr : &intern(argument->name);
        if (!label && has_named) file.error(line, "Cannot use positional argument after named argument");
        for (const Attribute::Argument& earlier : attribute.arguments) {
            if (label && earlier.name == label) file.error(line, "Duplicate named parameter ${}", *label);
        }
        has_named = label != nullptr;
        attribute.arguments.push_back({label, compile_initializer(file, *argument->value, AllowNew::Yes)});
    }
    return attribute;
}

void validate(FileContext& file, Attributes& attributes, AttributeSite site, uint32_t line, Markers& markers) {
    const bool delayed = find_attribute(attributes, "DelayedTargetValidation") != nullptr;
    for (Attribute& attribute : attributes) {
        const KnownAttribute* known = find_known(kBuiltinAttributes, *attribute.name);
        if (!known) continue;
        const bool on_target = known->targets & target_of(site);
        if (!on_target && !delayed) {
            file.error(line, "Attribute \"{}\" cannot target {} (allowed targets: {})", *attribute.name,
                       target_names(target_of(site)), target_names(known->targets));
        }
        const auto is_same = [&](const Attribute& other) {
            return ascii::equal_ignoring_case(*other.name, known->name);
        };
        if (std::count_if(attributes.begin(), attributes.end(), is_same) > 1) {
            file.error(line, "Attribute \"{}\" must not be repeated", *attribute.name);
        }
        if (!on_target) continue;
        std::string problem = objection(file, *known, site);
        if (problem.empty()) {
            markers.set(known->marker);
        } else if (delayed) {
            attribute.delayed_error = &intern(problem);
        } else {
            file.fail(line, std::move(problem));
        }
    }
}

}  // namespace

Markers compile_attributes(FileContext& file, ast::List<ast::Attribute> attributes, AttributeSite site, uint32_t line,
                           Attributes& compiled) {
    Markers markers;
    for (const ast::Attribute* source : attributes) {
        if (const auto* known = file.options.builtin ? find_known(kStubAttributes, source->name->text) : nullptr) {
            markers.set(known->marker);
            continue;
        }
        if (source->arguments.makes_closure) file.error(line, "Cannot create Closure as attribute argument");
        String& name = file.resolve_class(*source->name);
        if (!is_for_other_role(name, site)) compiled.push_back(compile_attribute(file, *source, name, line));
    }
    if (!compiled.empty()) validate(file, compiled, site, line, markers);
    return markers;
}

}  // namespace tusk::compiler
