// Calls and `new`. Arguments are evaluated straight into the callee's frame, at the top of the temporaries.
#include <algorithm>

#include "base/ascii.h"
#include "compiler/codegen/code_generator.h"
#include "runtime/engine.h"
#include "syntax/source_printer.h"

namespace tusk::compiler {
namespace {

bool is_positional(const ast::Argument* argument) { return !argument->spread && argument->name.empty(); }

/// The builtin that a name means unless a namespace has a function of its own, in lower case.
std::string global_name(const ResolvedName& name) {
    return ascii::lowercase(name.fallback.empty() ? name.name : name.fallback);
}

const ast::Arguments& arguments_of(const ast::Node& call) {
    if (call.is<ast::Call>()) return call.as<ast::Call>().arguments;
    return call.is<ast::MethodCall>() ? call.as<ast::MethodCall>().arguments : call.as<ast::StaticCall>().arguments;
}

/// The variable that `$a = &$b` or `[&$a] = $b` evaluates to, by reference.
const ast::Node* variable_shared_by(const ast::Node& node) {
    const auto* assign = node.try_as<ast::Assign>();
    if (!assign) return nullptr;
    const bool destructures = assign->target->is<ast::Array>() && has_references(assign->target->as<ast::Array>());
    const ast::Node* shared = destructures ? assign->value : assign->target;
    return (destructures || assign->by_reference) && is_plain_variable(*shared) ? shared : nullptr;
}

/// Whether evaluating `node` by value is an error that only arises if the callee does not want a reference.
bool needs_write_context(const ast::Node& node) {
    for (const ast::Node* link = &node; link->is<ast::Index>() || link->is<ast::Property>();) {
        if (link->is<ast::Index>() && !link->as<ast::Index>().index) return true;
        link = link->is<ast::Index>() ? link->as<ast::Index>().base : link->as<ast::Property>().object;
    }
    return false;
}

}  // namespace

void CodeGenerator::emit_call(const ast::Node& node, const CallSite& site) {
    NullExit null_exit;
    emit_call(node, site, null_exit);
    close_chain(null_exit, site.destination);
}

void CodeGenerator::emit_call(const ast::Node& node, CallSite site, NullExit& null_exit) {
    check_stack(file_, node);
    const TemporaryScope temporaries(*this);
    line = node.line;
    if (!site.piped) site.arguments = &arguments_of(node);
    if (const auto* method = node.try_as<ast::MethodCall>()) return emit_method_call(*method, site, null_exit);
    if (const auto* method = node.try_as<ast::StaticCall>()) return emit_static_call(*method, site, null_exit);
    const ast::Node& callee = *node.as<ast::Call>().callee;
    if (callee.is<ast::Name>()) return emit_function_call(callee.as<ast::Name>(), site);
    const Operand callable = value(callee);
    const Operand frame = temporary(Frame::kHeaderSlots);
    if (callable.is_constant() && value_of(callable).is_string() &&
        value_of(callable).as_string().view().find("::") == std::string_view::npos) {
        need_scope();  // it may be "extract" or the like, which a literal name may call
        emit(Op::InitFunction, frame, callable);
    } else {
        emit(Op::InitCallable, frame, callable);
    }
    finish_call(frame, site).line = node.line;
}

void CodeGenerator::emit_function_call(const ast::Name& name, CallSite site) {
    const ResolvedName resolved = file_.resolve_function(name);
    const std::string builtin = global_name(resolved);
    if (builtin == "compact" || builtin == "extract" || builtin == "get_defined_vars") need_scope();
    if (site.arguments && !site.arguments->makes_closure) {
        if (builtin == "assert") return emit_assert(resolved, site);
        if (resolved.fallback.empty() && try_emit_callback_call(builtin, site)) return;
        const std::optional<Intrinsic> intrinsic = intrinsic_for(resolved, *site.arguments);
        if (intrinsic && site.destination) {
            emit_intrinsic(*intrinsic, resolved, *site.arguments, site.destination);
            return;
        }
    }
    emit_named_call(resolved, site);
}

/// As in PHP, `call_user_func` and `call_user_func_array` are plain calls that leave no frame of their own.
bool CodeGenerator::try_emit_callback_call(std::string_view builtin, const CallSite& site) {
    const ast::List<ast::Argument> items = site.arguments->items;
    const bool takes_array = builtin == "call_user_func_array" && items.size() == 2;
    if (!(takes_array || builtin == "call_user_func") || items.empty() || !std::ranges::all_of(items, is_positional) ||
        !find_function(builtin))
        return false;
    const uint32_t call_line = line;
    const Operand callback = value(*items.front()->value);
    const Operand frame = temporary(Frame::kHeaderSlots);
    emit(Op::InitCallable, frame, callback, constant(builtin));
    for (const ast::Argument* argument : items.subspan(1)) emit_into(*argument->value, temporary());
    line = call_line;
    const Operand packed = takes_array ? Operand::temporary(frame.index + Frame::kHeaderSlots) : Operand();
    const ResultUse use = site.use == ResultUse::Void ? ResultUse::Void : ResultUse::Value;
    emit(Op::Call, use, site.destination, frame, Operand::number(takes_array ? 0 : items.size() - 1), packed).quiet =
        true;
    return true;
}

void CodeGenerator::reject_intrinsic_result(const ast::Node& node) {
    const auto* call = node.try_as<ast::Call>();
    if (!call || !call->callee->is<ast::Name>()) return;
    const ResolvedName name = file_.resolve_function(call->callee->as<ast::Name>());
    const std::optional<Intrinsic> intrinsic =
        name.fallback.empty() ? intrinsic_for(name, call->arguments) : std::nullopt;
    if (intrinsic && (*intrinsic <= Intrinsic::Count || is_predicate(*intrinsic)))
        error("Cannot use result of built-in function in write context");
}

void CodeGenerator::emit_assert(const ResolvedName& name, CallSite site) {
    if (!file_.options.compiles_assertions) return move(site.destination, constant(true));
    const Label skipped = make_label();
    const Label done = make_label();
    emit_test(Op::AssertionsEnabled, {{}, skipped, true});
    if (const ast::List<ast::Argument> items = site.arguments->items; items.size() == 1 && !items[0]->spread) {
        const std::string label = items[0]->name.empty() ? "" : fmt::format("{}: ", items[0]->name);
        site.description = constant(fmt::format("assert({}{})", label, syntax::print_source(*items[0]->value)));
    }
    emit_named_call(name, site);
    if (site.destination) jump(done);
    bind(skipped);
    move(site.destination, constant(true));
    bind(done);
}

void CodeGenerator::emit_named_call(const ResolvedName& name, const CallSite& site) {
    const uint32_t call_line = line;
    const auto own = file_.takes_references.find(ascii::lowercase(name.name));
    const bool is_own = own != file_.takes_references.end();
    const std::string key = global_name(name);
    const Function* builtin =
        !is_own && find_builtin(engine().services.builtins->functions, key) ? find_function(key) : nullptr;
    const bool by_value = is_own ? !own->second : builtin && builtin->reference_arguments == 0;
    const ast::List<ast::Argument> items = site.arguments ? site.arguments->items : ast::List<ast::Argument>();
    const bool is_plain = !(site.arguments && site.arguments->makes_closure) && site.use != ResultUse::Argument &&
                          std::ranges::all_of(items, is_positional) && (by_value || items.empty());

    const Operand frame = temporary(Frame::kHeaderSlots);
    const Operand spelled = constant(name.name);
    const bool falls_back = !is_own && !name.fallback.empty();
    if (!is_plain) emit(Op::InitFunction, frame, spelled).falls_back = falls_back;
    Instruction& call = finish_call(frame, site, by_value);
    call.line = call_line;
    if (is_plain) {
        call.op = Op::CallFunction;
        call.d = spelled;
        call.falls_back = falls_back;
    }
}

std::optional<Intrinsic> CodeGenerator::intrinsic_for(const ResolvedName& name, const ast::Arguments& arguments) {
    if (arguments.items.empty() || arguments.items.size() > 2 || !std::ranges::all_of(arguments.items, is_positional))
        return std::nullopt;
    const std::string builtin = global_name(name);
    for (int i = 0; i < kIntrinsicCount; ++i) {
        const auto intrinsic = static_cast<Intrinsic>(i);
        if (name_of(intrinsic) != builtin || arity_of(intrinsic) != arguments.items.size()) continue;
        if (!find_builtin(engine().services.builtins->functions, builtin)) break;  // it is disabled
        return file_.takes_references.contains(ascii::lowercase(name.name)) ? std::nullopt : std::optional(intrinsic);
    }
    return std::nullopt;
}

Instruction& CodeGenerator::emit_intrinsic(Intrinsic intrinsic, const ResolvedName& name,
                                           const ast::Arguments& arguments, Operand destination) {
    const uint32_t call_line = line;
    const ast::Node& first = *arguments.items.front()->value;
    const ast::Node& last = *arguments.items.back()->value;
    const bool may_change_first =
        &first != &last && !is_plain_variable(last) && !last.is<ast::Property>() && folder_.fold(last).is_undefined();
    const Operand b = may_change_first ? snapshot(first) : value(first);
    const Operand c = &first != &last ? value(last) : Operand();
    line = call_line;
    Instruction& call = emit(Op::CallIntrinsic, intrinsic, destination, b, c, constant(name.name));
    call.falls_back = !name.fallback.empty();
    return call;
}

void CodeGenerator::emit_method_call(const ast::MethodCall& node, const CallSite& site, NullExit& null_exit) {
    Operand object;
    if (node.nullsafe || is_variable_named(*node.object, "this")) {
        object = prepare_object(*node.object, node.nullsafe, Access::Read, &null_exit).base;
    } else {
        object = chain_value(*node.object, Access::Read, null_exit, site.destination);
    }
    const Operand name = value(*node.name);
    if (name.is_constant() && !value_of(name).is_string()) error("Method name must be a string");
    if (site.arguments && site.arguments->makes_closure && null_exit)
        error("Cannot combine nullsafe operator with Closure creation");
    const Operand frame = temporary(Frame::kHeaderSlots);
    emit(Op::InitMethod, frame, object, name);
    finish_call(frame, site).line = node.line;
}

/// `parent::$name::get()`
bool CodeGenerator::try_emit_parent_hook_call(const ast::StaticCall& node, const CallSite& site) {
    const auto* property = node.class_ref->try_as<ast::StaticProperty>();
    if (!property || property->parenthesized || !property->name->is<ast::String>() || !node.name->is<ast::String>())
        return false;
    const auto* class_name = property->class_ref->try_as<ast::Name>();
    const std::string hook = ascii::lowercase(node.name->as<ast::String>().value);
    if (!class_name || class_fetch_of(*class_name) != ClassFetch::Parent || (hook != "get" && hook != "set"))
        return false;

    const std::string_view name = property->name->as<ast::String>().value;
    if (!file_.current_class) error("Cannot use \"parent\" when no class scope is active");
    if (node.arguments.makes_closure) error("Cannot create Closure for parent property hook call");
    if (!function_.hooked_property || function_.is(FunctionFlag::Closure))
        error("Must not use parent::${}::{}() outside a property hook", name, hook);
    if (*function_.hooked_property != name) {
        error("Must not use parent::${}::{}() in a different property (${})", name, hook, *function_.hooked_property);
    }
    if (const std::string_view own = function_.name->view().substr(function_.name->size() - 3); own != hook) {
        error("Must not use parent::${}::{}() in a different property hook ({})", name, hook, own);
    }
    const Operand frame = temporary(Frame::kHeaderSlots);
    emit(Op::InitParentHook, frame, constant(name), Operand::number(hook == "set"));
    finish_call(frame, site).line = node.line;
    return true;
}

void CodeGenerator::emit_static_call(const ast::StaticCall& node, const CallSite& site, NullExit& null_exit) {
    if (try_emit_parent_hook_call(node, site)) return;
    const Operand cls = class_operand(*node.class_ref, true, &null_exit);
    Operand name = value(*node.name);
    if (name.is_constant() && !value_of(name).is_string()) error("Method name must be a string");
    if (name.is_constant() && ascii::equal_ignoring_case(value_of(name).as_string(), "__construct")) name = {};
    const Operand frame = temporary(Frame::kHeaderSlots);
    emit(Op::InitStaticMethod, frame, cls, name);
    finish_call(frame, site).line = node.line;
}

void CodeGenerator::emit_new(const ast::New& node, Operand destination) {
    if (node.arguments.makes_closure) error("Cannot create Closure for new expression");
    const Operand object = top_temporary(destination);
    const Label constructed = make_label();
    {
        const TemporaryScope temporaries(*this);
        const Operand cls = class_operand(*node.class_ref);
        line = node.line;
        Instruction& creation = emit(Op::New, object, cls);
        if (node.arguments.items.empty()) creation.target = constructed.id;
    }
    const uint32_t begin = position();
    finish_call(temporary(Frame::kHeaderSlots), {.arguments = &node.arguments, .use = ResultUse::Void}).line =
        node.line;
    add_range(LiveRange::Kind::Construction, begin, object);
    bind(constructed);
    move(destination, object);
}

void CodeGenerator::emit_pipe(const ast::Binary& node, CallSite site) {
    const ast::Node& right = *node.right;
    if (right.is<ast::Function>() && right.as<ast::Function>().function_kind == ast::FunctionKind::Arrow &&
        !right.parenthesized) {
        error("Arrow functions on the right hand side of |> must be parenthesized");
    }
    site.piped = snapshot(*node.left);
    if (is_call(right) && arguments_of(right).makes_closure && !is_short_circuited(right))
        return emit_call(right, site);
    const Operand callable = value(right);
    const Operand frame = temporary(Frame::kHeaderSlots);
    emit(Op::InitCallable, frame, callable);
    finish_call(frame, site);
}

Instruction& CodeGenerator::finish_call(Operand frame, const CallSite& site, bool by_value) {
    if (site.arguments && site.arguments->makes_closure) return emit(Op::MakeCallable, site.destination, frame);
    const ast::List<ast::Argument> items = site.arguments ? site.arguments->items : ast::List<ast::Argument>();
    uint32_t count = 0;
    for (; count < items.size() && is_positional(items[count]); ++count) {
        const ast::Node& argument = *items[count]->value;
        if (by_value && !needs_write_context(argument)) {
            emit_into(argument, temporary());
        } else if (by_value) {
            error("Cannot use [] for reading");
        } else {
            pass(argument, temporary(), frame, Operand::number(count));
        }
    }
    const Operand packed = count < items.size() ? pack_arguments(items.subspan(count), frame, count) : Operand();
    if (packed && site.description) {
        emit(Op::PackArgument, frame.held(), packed.held(), constant("description"), site.description);
    } else if (const Operand last = site.piped ? site.piped : site.description) {
        move(temporary(), last);
        ++count;
    }
    Instruction& call = emit(Op::Call, site.use, site.destination, frame, Operand::number(count), packed);
    if (site.use == ResultUse::Argument) call.outer_frame = site.outer_frame.index;
    return call;
}

/// Lets the call that was just emitted into `result` return a reference.
void CodeGenerator::keep_reference_in(Operand result) {
    const auto call =
        std::find_if(body().code.rbegin(), body().code.rend(), [&](const Instruction& ins) { return ins.a == result; });
    if (call->op == Op::Call || call->op == Op::CallFunction) call->mode = static_cast<uint8_t>(ResultUse::Reference);
}

/// Evaluates an argument by value or by reference, as the callee turns out to want it.
void CodeGenerator::pass(const ast::Node& argument, Operand slot, Operand frame, Operand position) {
    const TemporaryScope temporaries(*this);
    line = argument.line;
    // A named argument is packed, and loses its reference when it is bound.
    if (is_call(argument) && position.is_constant())
        return emit_call(argument, {.destination = slot, .use = ResultUse::Reference});
    if (is_call(argument)) {
        return emit_call(argument, {.destination = slot, .use = ResultUse::Argument, .outer_frame = frame});
    }
    if (const ast::Node* shared = variable_shared_by(argument)) {
        emit_into(argument, {});
        return pass(*shared, slot, frame, position);
    }
    if (!is_variable(argument) || is_short_circuited(argument) || is_variable_named(argument, "GLOBALS"))
        return emit_into(argument, slot);
    if (is_plain_variable(argument) && !position.is_constant()) {
        emit(Op::PassVariable, slot, value(argument), frame.held(), position);
        return;
    }
    if (is_variable_named(argument, "this")) return emit_into(argument, slot);

    const ast::Node* start = &argument;
    while (start->is<ast::Index>() || start->is<ast::Property>()) {
        start = start->is<ast::Index>() ? start->as<ast::Index>().base : start->as<ast::Property>().object;
    }
    const bool has_place = may_have_place(*start);
    const Path path = prepare(argument, needs_write_context(argument) ? Access::Write : Access::Read);
    if (is_call(*start)) keep_reference_in(path.base);
    const Label by_value = make_label();
    const Label done = make_label();
    emit_test(Op::TakesReference, {{}, by_value, true}, frame.held(), position);
    if (has_place) {
        emit(Op::MakeReference, slot, place(path, path.links.size(), Access::Write, PlaceUse::Reference));
    } else {
        emit(Op::MakeReference, slot, {}, Operand::number(Referent::Expression));
    }
    jump(done);
    bind(by_value);
    path.links.empty() ? move(slot, path.base) : static_cast<void>(read(path, path.links.size(), Access::Read, slot));
    bind(done);
}

/// Spread and named arguments go in an array, which the call binds.
Operand CodeGenerator::pack_arguments(std::span<const ast::Argument* const> arguments, Operand frame, uint32_t count) {
    const Operand packed = temporary();
    emit(Op::NewList, packed, list({}));
    bool has_named = false;
    for (const ast::Argument* argument : arguments) {
        const TemporaryScope temporaries(*this);
        if (argument->spread) {
            if (has_named) error("Cannot use argument unpacking after named arguments");
            emit(Op::SpreadArguments, frame.held(), packed.held(), Operand::number(count), value(*argument->value));
            continue;
        }
        if (argument->name.empty())
            error("Cannot use positional argument after {}", has_named ? "named argument" : "argument unpacking");
        has_named = true;
        const Operand name = constant(argument->name);
        const Operand slot = temporary();
        pass(*argument->value, slot, frame, name);
        emit(Op::PackArgument, frame.held(), packed.held(), name, slot);
    }
    return packed;
}

}  // namespace tusk::compiler
