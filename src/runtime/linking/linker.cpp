#include "runtime/linking/linker.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/scoped_value.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/linking/steps.h"

namespace tusk::linking {

Linker::Linker(Class& made, bool early) : declaration(*made.declaration), cls(made), is_early_(early) {
    state<LinkingState>().linkers.push_back(this);
}

Linker::~Linker() {
    auto& linking = state<LinkingState>();
    std::erase(linking.linkers, this);
    if (linking.linkers.empty()) linking.wanted.clear();
}

std::string Linker::title() const {
    std::string text(cls.kind_name());
    text[0] = ascii::to_upper(text[0]);
    return text;
}

void Linker::postpone(std::function<void()> obligation) {
    if (is_early_) throw TooEarly{};
    obligations_.push_back(std::move(obligation));
}

void Linker::depend_on(const Class& ancestor) {
    if (ancestor.declaration->declared) return;
    postpone([&ancestor] {
        if (Linker* linker = find_linker(*ancestor.name)) linker->settle();
    });
}

void Linker::complete() {
    stage = Stage::AwaitingObligations;
    if (!obligations_.empty()) load_wanted_classes();
    if (stage != Stage::Linked) settle();
}

void Linker::load_wanted_classes() const {
    std::vector<String*>& wanted = state<LinkingState>().wanted;
    // An autoloaded class may link others, which go on with the same list.
    while (!wanted.empty()) {
        const String& next = *wanted.front();
        wanted.erase(wanted.begin());
        try {
            if (!find_linker(next)) load_class(next);
            check_pending();
        } catch (const Thrown&) {
            fail_uncaught(*this, fmt::format(", while autoloading {}", next));
        }
    }
}

void Linker::settle() {
    if (!obligations_.empty()) state<LinkingState>().wanted.clear();
    const ScopedValue settling(state<LinkingState>().settling, this);
    for (const auto& obligation : std::exchange(obligations_, {})) obligation();
    if (checks_rules()) check_overrides(*this);
    stage = Stage::Linked;
    if (task == Task::Check) return;
    if (!register_class(*cls.name, cls)) fail("Cannot redeclare {} {}", cls.kind_name(), name());
    declaration.declared = &cls;
    if (!declaration.builtin) engine().traces.classes.push_back(&cls);
}

Linker* find_linker(std::string_view name) {
    for (Linker* linker : state<LinkingState>().linkers) {
        if (linker->stage != Linker::Stage::Linked && ascii::equal_ignoring_case(*linker->cls.name, name))
            return linker;
    }
    return nullptr;
}

const Class* find_visible(const String& name) {
    Linker* linking = find_linker(name);
    if (linking) linking->is_relied_on = true;
    const Class* found = linking ? &linking->cls : find_class(name);
    const LinkingState& all = state<LinkingState>();
    if (found && !found->is(ClassFlag::Builtin) && !all.linkers.empty()) {
        Linker* last = all.linkers.back();
        auto& reliances =
            (all.settling && last->stage != Linker::Stage::Inheriting ? all.settling : last)->record.reliances;
        const std::pair reliance(const_cast<String*>(&name), found);
        if (!std::ranges::count(reliances, reliance)) reliances.push_back(reliance);
    }
    return found;
}

void want(String& name) {
    std::vector<String*>& wanted = state<LinkingState>().wanted;
    if (!std::ranges::count(wanted, &name)) wanted.push_back(&name);
}

void fail_uncaught(const Linker& linker, std::string_view circumstance) {
    const Str text = to_string(Value(take_exception()));
    linker.fail("During inheritance of {}{}: Uncaught {}", linker.name(), circumstance, *text);
}

}  // namespace tusk::linking
