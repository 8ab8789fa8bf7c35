#include "inspect/class_dump.h"

#include <algorithm>
#include <unordered_map>

#include "base/ascii.h"
#include "inspect/bytecode_dump.h"
#include "runtime/engine.h"
#include "runtime/linking/link.h"

namespace tusk::inspect {
namespace {

struct Member {
    const Property* property;
    /// "static" or "virtual" if it has no slot.
    std::string_view storage;
    /// From the start of the object's block.
    size_t offset;
    std::string default_value;
    /// "declared", "inherited", "overrides", "shadows" or "shadowed by".
    std::string_view relation;
    /// The class that the last three refer to.
    const Class* other;

    std::string place() const { return storage == "slot" ? std::to_string(offset) : std::string(storage); }
    std::string history() const { return fmt::format("{}{}{}", relation, other ? " " : "", other_name()); }
    std::string_view other_name() const { return other ? other->display_name() : ""; }
    std::string visibility() const {
        const bool is_asymmetric = property->set_visibility != property->visibility && !property->is_readonly;
        return fmt::format("{}{}{}", name_of(property->visibility),
                           is_asymmetric ? fmt::format(" {}(set)", name_of(property->set_visibility)) : "",
                           property->is_readonly ? " readonly" : "");
    }
    std::string type() const { return property->type.is_declared() ? property->type.to_string() : ""; }
};

struct Layout {
    const ClassDecl* declaration;
    /// Why it has no `declared` class.
    std::string problem;
    std::vector<Member> members;

    std::string_view name() const { return declaration->name->c_str(); }
    std::string_view parent() const { return declaration->parent ? declaration->parent->view() : ""; }
    std::string_view kind() const {
        return std::array{"class", "interface", "trait", "enum"}[static_cast<size_t>(declaration->kind)];
    }
    size_t size() const { return problem.empty() ? declaration->declared->instance_size : 0; }
    std::string title() const {
        const bool has_instances = declaration->kind == ClassKind::Class || declaration->kind == ClassKind::Enum;
        return fmt::format("{} {}{}{}{}", kind(), name(), parent().empty() ? "" : " extends ", parent(),
                           has_instances && problem.empty() ? fmt::format(" ({} bytes)", size()) : "");
    }
};

Member describe(const Class& cls, const Property& property, std::string_view storage) {
    const Initializer& initial = property.default_value;
    Member member{&property, storage,    cls.slots_offset + size_t{property.slot} * sizeof(Value),
                  "",        "declared", nullptr};
    if (cls.native) member.offset += kNativeHeaderOffset;
    if (initial.exists())
        member.default_value = initial.source ? initial.source->c_str() : literal_text(initial.literal);

    const Property* visible = cls.properties.find(*property.name);
    const Property* earlier = cls.parent ? cls.parent->properties.find(*property.name) : nullptr;
    if (visible && visible != &property) {
        member.relation = "shadowed by";
        member.other = visible->owner;
    } else if (property.owner != &cls) {
        member.relation = "inherited";
    } else if (earlier) {
        member.relation = earlier->visibility == Visibility::Private ? "shadows" : "overrides";
        member.other = earlier->owner;
    }
    return member;
}

/// Links each class after the ancestors that the file declares, wherever it does.
class LayoutFinder {
public:
    explicit LayoutFinder(std::span<ClassDecl* const> declarations) {
        for (ClassDecl* declaration : declarations) by_name_.emplace(ascii::lowercase(*declaration->name), declaration);
    }

    Layout lay_out(ClassDecl& declaration) {
        Layout layout{&declaration, link(declaration), {}};
        if (!layout.problem.empty()) return layout;
        const Class& cls = *declaration.declared;
        for (const Property* property : cls.slots) layout.members.push_back(describe(cls, *property, "slot"));
        for (const auto [name, property] : cls.properties) {
            if (property.slot == Property::kNoSlot)
                layout.members.push_back(describe(cls, property, property.is_static ? "static" : "virtual"));
        }
        return layout;
    }

private:
    /// Gives the problem, if there is one.
    std::string link(ClassDecl& declaration) {
        check_native_stack();
        const auto [entry, is_new] = problems_.emplace(&declaration, "it inherits from itself");
        std::string& problem = entry->second;
        return is_new ? problem = link_first_time(declaration) : problem;
    }

    std::string link_first_time(ClassDecl& declaration) {
        std::vector<String*> ancestors = declaration.interfaces;
        ancestors.insert(ancestors.end(), declaration.traits.begin(), declaration.traits.end());
        if (declaration.parent) ancestors.insert(ancestors.begin(), declaration.parent);
        for (const String* name : ancestors) {
            if (find_class(*name)) continue;
            const auto own = by_name_.find(ascii::lowercase(*name));
            if (own == by_name_.end()) return fmt::format("{} is not declared in this file", *name);
            if (std::string problem = link(*own->second); !problem.empty()) return problem;
        }
        Engine& vm = engine();
        // Two branches of an `if` may declare the same name.
        if (Symbol<Class>& namesake = symbol_of<Class>(*declaration.name); !namesake.lasts) {
            namesake.declared = nullptr;
            std::erase(vm.symbols.classes.declared, &namesake);
        }
        try {
            declare_class(declaration);
            return {};
        } catch (const Fatal&) {
            vm.pending = Pending::Nothing;
            vm.exit_status = 0;
            return vm.errors.last->message;
        }
    }

    std::unordered_map<std::string, ClassDecl*> by_name_;
    std::unordered_map<const ClassDecl*, std::string> problems_;
};

std::string table_of(const Layout& layout) {
    if (!layout.problem.empty()) return fmt::format("  no layout: {}\n", layout.problem);
    if (layout.members.empty()) return {};
    using Row = std::array<std::string, 8>;
    std::vector<Row> rows{{"offset", "property", "class", "visibility", "mangled name", "type", "default", "origin"}};
    for (const Member& member : layout.members) {
        const Property& property = *member.property;
        rows.push_back({member.place(), fmt::format("${}", *property.name), std::string(property.owner->display_name()),
                        member.visibility(), quote(*property.mangled_name), member.type(), member.default_value,
                        member.history()});
    }
    std::array<size_t, 8> widths{};
    for (const Row& row : rows) {
        for (size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const Row& row : rows) {
        for (size_t i = 0; i < row.size(); ++i) text += fmt::format("  {:<{}}", row[i], widths[i]);
        text += '\n';
    }
    return text;
}

std::string json_or_null(std::string_view text) { return text.empty() ? "null" : json_string(text); }

std::string member_json(const Member& member) {
    const Property& property = *member.property;
    return fmt::format(
        R"({{"name":{},"storage":"{}","offset":{},"class":{},"visibility":"{}","mangled":{},"type":{},"default":{},)"
        R"("relation":"{}","other":{},"line":{}}})",
        json_string(*property.name), member.storage, member.storage == "slot" ? member.place() : "null",
        json_string(property.owner->display_name()), member.visibility(), json_string(*property.mangled_name),
        json_or_null(member.type()), json_or_null(member.default_value), member.relation,
        json_or_null(member.other_name()), property.origin.file ? property.origin.line : 0);
}

std::string layout_json(const Layout& layout) {
    return fmt::format(R"({{"kind":"{}","name":{},"parent":{},"line":{},"size":{},"problem":{},"properties":{}}})",
                       layout.kind(), json_string(layout.name()), json_or_null(layout.parent()),
                       layout.declaration->origin.line, layout.size(), json_or_null(layout.problem),
                       json_array(layout.members, member_json, "\n  "));
}

std::string layouts_as_dot(const std::vector<Layout>& layouts) {
    std::string text =
        "digraph classes {\n  rankdir=BT\n  node [shape=box, fontname=monospace, fontsize=10]\n"
        "  edge [arrowhead=empty]\n";
    std::unordered_map<const Class*, size_t> numbers;
    for (size_t i = 0; i < layouts.size(); ++i) {
        text +=
            fmt::format("  c{} [label=\"{}\"]\n", i, dot_text(layouts[i].title() + '\n' + table_of(layouts[i]), true));
        if (layouts[i].problem.empty()) numbers.emplace(layouts[i].declaration->declared, i);
    }
    for (size_t i = 0; i < layouts.size(); ++i) {
        const Class* parent = layouts[i].problem.empty() ? layouts[i].declaration->declared->parent : nullptr;
        if (numbers.contains(parent)) text += fmt::format("  c{} -> c{}\n", i, numbers[parent]);
    }
    return text + "}\n";
}

}  // namespace

std::string dump_classes(std::span<ClassDecl* const> declarations, Format format) {
    LayoutFinder finder(declarations);
    std::vector<Layout> layouts;
    for (ClassDecl* declaration : declarations) layouts.push_back(finder.lay_out(*declaration));
    std::ranges::sort(layouts, {},
                      [](const Layout& each) { return std::pair(each.declaration->origin.line, each.name()); });

    if (format == Format::Json) return json_array(layouts, layout_json) + '\n';
    if (format == Format::Dot) return layouts_as_dot(layouts);
    std::string text;
    for (const Layout& layout : layouts)
        text += fmt::format("{}{}\n{}", text.empty() ? "" : "\n", layout.title(), table_of(layout));
    return text;
}

}  // namespace tusk::inspect
