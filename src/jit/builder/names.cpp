// Names, and the values that declarations hold.
//
// While an engine has run only one request, a name that has a meaning keeps it. Once it serves many, code outlives
// those meanings. It then counts on the latest, and leaves to the interpreter while this request has not declared them
// yet.
#include "vm/names.h"
#include "jit/builder/builder.h"
#include "runtime/scope.h"

namespace tusk::jit {

void Builder::require_same(const void* field, const void* expected) {
    require({Condition::Equal, load(Width::Word, address(field), 0, Area::Immutable), address(expected)},
            ExitReason::Undeclared);
}

void Builder::require_defined(Node* cell, Area area) {
    require(test(Condition::NotEqual, load(Width::Half, cell, At::kTag, tags_of(area)), 0), ExitReason::Undeclared);
}

Known Builder::evaluated_value(Node* cell, Types likely) {
    if (serves_many_) require_defined(cell, Area::Immutable);
    return borrow(load_cell(cell, Area::Immutable, kMixed, loosened(likely)), &lasting_);
}

Function* Builder::named_function(Operand operand) {
    const String& name = literal(operand).as_string();
    if (!serves_many_) return vm::find_named_function(ins(), name);
    const Symbol<Function>* symbol = vm::likely_symbol<Function>(ins(), name);
    if (!symbol || !symbol->latest) return nullptr;
    if (!symbol->lasts) require_same(&symbol->declared, symbol->latest);
    return symbol->latest;
}

const Class* Builder::class_called(const String& name) {
    const Symbol<Class>& symbol = symbol_of<Class>(name);
    if (!serves_many_) return symbol.declared;
    const Class* cls = symbol.latest;
    if (!cls || symbol.lasts || (!symbol.is_alias && scope() && scope()->is_subtype_of(*cls))) return cls;
    // A class that this request has not declared has no instances.
    const bool need_not_exist = ins().op == Op::IsInstance && !symbol.is_alias;
    require_same(need_not_exist ? &symbol.latest : &symbol.declared, cls);
    return cls;
}

bool Builder::build_constant() {
    const String& name = literal(ins().b).as_string();
    // Its value depends on the running file.
    if (name.view().ends_with(kHaltOffsetName)) return false;
    const Symbol<Constant>* symbol = serves_many_ ? vm::likely_symbol<Constant>(ins(), name) : nullptr;
    if (serves_many_ && !symbol) return false;
    const Constant* found = symbol ? symbol->latest : vm::meaning_of<Constant>(ins(), name).declared;
    if (!found || found->is_deprecated) return false;
    give(symbol && !symbol->lasts ? evaluated_value(address(&found->value), site().part.types) : make(found->value));
    return true;
}

bool Builder::has_default(const Parameter& parameter) const {
    return !is_fixed(parameter.default_value) ? !parameter.default_value.makes_objects
                                              : !parameter.cached_default.is_undefined();
}

Known Builder::default_of(const Parameter& parameter) {
    return is_fixed(parameter.default_value) ? make(parameter.cached_default)
                                             : evaluated_value(address(&parameter.cached_default), kMixed);
}

/// The interpreter makes it a reference the first time in each request. It is not for top-level code, whose variables
/// inlined code may look at through `global`.
bool Builder::bind_variable_to(Node* cell, const Anchor* anchor) {
    require(test(Condition::HasType, load(Width::Half, cell, At::kTag, tags_of(Area::Immutable)),
                 static_cast<int64_t>(Type::Reference)),
            ExitReason::Undeclared);
    replace({nullptr, Area::Volatile, index_of(ins().a)},
            borrow(load_cell(cell, Area::Immutable, kReference, kReference), anchor));
    return true;
}

/// `$_SERVER` or `$GLOBALS['name']`. Top-level code has globals in its registers, out of reach of this.
bool Builder::build_get_global() {
    const Operand name = ins().b;
    if (!ins().c.index || !name.is_constant() || !literal(name).is_string() ||
        request_.profile.function.is(FunctionFlag::Script))
        return false;
    const GlobalSymbol& symbol = global_symbol(literal(name).as_string());
    Node* holder = load(Width::Word, address(&symbol.declared), 0, Area::Immutable);
    holder = call_if(test(Condition::Equal, holder, 0), holder, helpers::find_global, address(&symbol));
    const Types wanted = kMixed | (ins().mode_as<Access>() == Access::Quiet ? kUndefined : 0);
    give(null_if_undefined(read_cell(load(Width::Word, holder, 0, Area::Immutable), &lasting_,
                                     {.was_direct = true, .was_reference = true}, kMixed | kUndefined, wanted)));
    return true;
}

bool Builder::build_bind_global() {
    if (here_->function.is(FunctionFlag::Script)) return false;
    // Only a call can move a global or bind it anew.
    const GlobalSymbol& symbol = global_symbol(literal(ins().b).as_string());
    Node* holder = load(Width::Word, address(&symbol.declared), 0, Area::Immutable);
    require(test(Condition::NotEqual, holder, 0), ExitReason::Undeclared);
    return bind_variable_to(load(Width::Word, holder, 0, Area::Immutable), &lasting_);
}

bool Builder::build_bind_static() {
    const Function& function = here_->function;
    if (function.is(FunctionFlag::Script)) return false;
    const bool is_closure = function.is(FunctionFlag::Closure);
    if (!is_closure && function.statics.empty()) return false;
    const auto [first, anchor] =
        is_closure ? closure_variables() : std::pair(address(function.statics.data()), &lasting_);
    const size_t index = ins().b.index + (is_closure ? here_->body.captures.size() : 0);
    Node* cell = add(first, static_cast<int64_t>(index * sizeof(Value)));
    // Each closure, and each request, starts without them.
    Node* tag = load(Width::Half, cell, At::kTag, tags_of(Area::Immutable));
    Edge unset = fork(is_unreached(here_->position + 1) ? always(false) : test(Condition::Equal, tag, 0));
    if (is_live()) bind_variable_to(cell, anchor);
    go_to(ins().target);
    swap_with(unset);
    go_to(here_->position + 1);
    return true;
}

}  // namespace tusk::jit
