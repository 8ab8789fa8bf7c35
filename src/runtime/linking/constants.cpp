#include "runtime/linking/steps.h"
#include "runtime/linking/variance.h"

namespace tusk::linking {
namespace {

void check_override(Linker& linker, const ClassConstant& child, const ClassConstant& parent) {
    const String& name = *child.name;
    const std::string_view ancestor = parent.owner->display_name();
    if (parent.is_final) {
        linker.fail("{}::{} cannot override final constant {}::{}", child.owner->display_name(), name, ancestor, name);
    }
    if (child.owner != &linker.cls) {
        linker.fail("{} {} inherits both {}::{} and {}::{}, which is ambiguous", linker.title(), linker.name(),
                    child.owner->display_name(), name, ancestor, name);
    }
    if (child.visibility > parent.visibility) {
        linker.fail("Access level to {}::{} must be {} (as in {} {}){}", linker.name(), name,
                    name_of(parent.visibility), parent.owner->kind_name(), ancestor, or_weaker(parent.visibility));
    }
    if (!parent.type.is_declared()) return;
    linker.require(
        [&child, &parent] {
            if (!child.type.is_declared()) return Verdict::Incompatible;
            return is_subtype({child.type, *child.owner}, {parent.type, *parent.owner});
        },
        [&linker, &name, &parent, ancestor](Verdict) {
            linker.fail("Type of {}::{} must be compatible with {}::{} of type {}", linker.name(), name, ancestor, name,
                        parent.type.to_string(parent.owner));
        });
}

}  // namespace

void add_own_constant(Class& cls, const ClassConstant& declared) {
    ClassConstant& constant = cls.add_constant(declared);
    constant.owner = &cls;
    constant.value = Value::undefined();
    constant.is_evaluating = false;
    cls.constants.set(*constant.name, constant);
}

void inherit_constants(Linker& linker, const Class& ancestor) {
    for (const auto [name, inherited] : ancestor.constants) {
        if (inherited.visibility == Visibility::Private) continue;
        const ClassConstant* existing = linker.cls.constants.find(name);
        if (!existing) {
            linker.cls.constants.set(name, inherited);
        } else if (existing != &inherited && linker.checks_rules()) {
            check_override(linker, *existing, inherited);
        }
    }
}

}  // namespace tusk::linking
