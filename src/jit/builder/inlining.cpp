// Entering and leaving functions, the outermost and inlined ones alike.
#include <algorithm>

#include "jit/builder/builder.h"
#include "vm/fast/call_steps.h"

namespace tusk::jit {
namespace {

// Sizes count the instructions that have run.
constexpr uint32_t kTinySize = 8;
constexpr uint32_t kLargestInlined = 120;
/// A server runs more code for each request than the processor's caches hold, and gains most from a call that stays
/// one.
constexpr float kLargestInServer = 40;
/// In a loop, each run of the call allows so many.
constexpr float kSizePerRunInServer = 5;
constexpr uint32_t kBudget = 400;
constexpr uint32_t kDeepest = 7;
constexpr uint32_t kMostSlots = 400;
constexpr uint32_t kMostRecursions = 1;
constexpr float kLowestFrequency = 0.3F;
/// From this many, the variables of a frame are released by a loop.
constexpr size_t kManyUnknown = 4;

uint32_t size_of(const Profile& profile) { return profile.feedback.sites.reached_count(); }

}  // namespace

bool can_be_inlined(const Function& function) {
    constexpr Flags<FunctionFlag> kSpecial{FunctionFlag::Generator, FunctionFlag::ReturnsReference,
                                           FunctionFlag::Script, FunctionFlag::Trampoline};
    const Body* body = function.body;
    return body && !function.packed && !function.flags.has_any(kSpecial) && !vm::fast::is_reported(function) &&
           body->scope_variable == Body::kNone && body->code.size() <= 3 * kLargestInlined;
}

bool Builder::can_inline(const Function& function, uint32_t base, uint32_t argument_count) const {
    const Profile* profile = Profile::of(function);
    if (!profile || !can_be_inlined(function) || !profile->feedback.sites[0].count ||
        profile->feedback.sites[0].is_misleading)
        return false;
    if (argument_count < function.required_count || argument_count > function.parameter_count + At::kMostInline)
        return false;
    return here_->depth < kDeepest && base + function.body->frame_slots <= kMostSlots;
}

/// It runs many times for each run of the call, however rare that is.
bool Builder::should_inline_callback(const Function& function, uint32_t base, uint32_t argument_count) {
    if (!can_inline(function, base, argument_count)) return false;
    const uint32_t size = size_of(*Profile::of(function));
    return size <= kLargestInlined && inlined_instructions_ + size <= kBudget &&
           (size <= 2 * kTinySize || is_thorough());
}

bool Builder::should_inline(const Function& function, float share) {
    if (!can_inline(function, index_of(ins().b), ins().c.index)) return false;
    const uint32_t size = size_of(*Profile::of(function));
    uint32_t recursions = 0;
    for (const Activation* frame = here_; frame; frame = frame->caller) recursions += &frame->function == &function;
    if (recursions > kMostRecursions) return false;
    if (size <= kTinySize && share == 1) return inlined_instructions_ < 2 * kBudget;
    const float frequency = static_cast<float>(site().count) * here_->scale * share;
    if (serves_many_ && static_cast<float>(size) > std::max(kLargestInServer, kSizePerRunInServer * frequency))
        return false;
    return frequency >= kLowestFrequency && size <= kLargestInlined && inlined_instructions_ + size <= kBudget &&
           is_thorough();
}

void Builder::inline_call(Function& function) {
    if (build_callee(function, index_of(ins().b), ins().c.index)) deliver(index_of(ins().b));
}

bool Builder::build_callee(Function& function, uint32_t base, uint32_t argument_count) {
    Profile& profile = *Profile::of(function);
    Activation& caller = *here_;
    Activation callee(profile, &caller, base, argument_count);
    callee.scale =
        caller.scale * static_cast<float>(site().count) / static_cast<float>(profile.feedback.sites[0].count);
    inlined_instructions_ += size_of(profile);
    const size_t slots = state_.slots.size();
    state_.slots.resize(std::max<size_t>(slots, callee.top()));
    graph_.frame_slots = std::max(graph_.frame_slots, callee.top());
    if (Known& self = slot(callee.self()).value;
        function.scope && !function.is(FunctionFlag::Closure) && !self.is_empty()) {
        const bool is_static = function.is(FunctionFlag::Static);
        restrict(self, is_static ? kPointer : kObject);
        if (!is_static && !(self.cls && self.cls->is_subtype_of(*function.scope)) && !self.is_exact)
            self.cls = function.scope;
    }

    here_ = &callee;
    build_range(0, static_cast<uint32_t>(callee.body.code.size() - 1));
    abandon_pending(0, UINT32_MAX);
    here_ = &caller;
    for (Edge& edge : callee.returns) edge.state.slots.resize(slots);
    return merge(callee.returns);
}

bool Builder::build_enter() {
    const Function& function = here_->function;
    const FunctionFeedback& feedback = here_->feedback;
    const bool is_inlined = here_->caller;
    const bool is_variadic = function.is(FunctionFlag::Variadic);
    const uint32_t usual = is_inlined ? here_->argument_count : feedback.fewest_arguments;
    const bool has_one_count =
        is_inlined || (usual == feedback.most_arguments && here_->variable(usual) <= here_->top() &&
                       usual <= function.parameter_count + At::kMostInline);
    // These two count only the arguments that have a parameter, unless the others need the generic form.
    const uint32_t fewest = std::min(usual, function.parameter_count);
    const uint32_t most = has_one_count ? fewest : is_variadic ? function.parameter_count : feedback.most_arguments;
    if (vm::fast::is_reported(function) || function.is(FunctionFlag::Script)) return false;
    if (is_variadic && (!function.parameters.back().type.is_mixed() || function.parameters.back().by_reference))
        return false;
    if (fewest < function.required_count || most > function.parameter_count) return false;
    for (uint32_t i = fewest; i < function.parameter_count; ++i) {
        const Parameter& parameter = function.parameters[i];
        const bool is_plain = is_fixed(parameter.default_value) ? !parameter.cached_default.is_counted() : i >= most;
        if (!has_default(parameter) || !is_plain) return false;
    }
    for (uint32_t i = 0; i < most; ++i) {
        const Observed& seen = feedback.parameters[i];
        if ((seen.types & kUndefined) || (function.parameters[i].by_reference && seen.was_direct)) return false;
    }

    // Until the guards have been passed, the slots say only what is certain.
    Node* count = is_inlined ? constant(usual) : load(Width::Half, frame(), At::kArgumentCount, Area::Volatile);
    require(has_one_count ? test(Condition::Equal, count, usual)
            : is_variadic ? test(Condition::GreaterOrEqual, count, fewest)
                          : test(Condition::BelowOrEqual, add(count, -int64_t{fewest}), most - fewest));
    const uint32_t certain = has_one_count ? usual : fewest;
    for (uint32_t i = 0; i < certain && !is_inlined; ++i) forget(here_->variable(i), kAnything & ~kPointer);
    for (uint32_t i = fewest; i < certain; ++i) narrow_slot(here_->variable(i), kMixed);
    if (is_variadic && has_one_count && !is_inlined) {
        Node* named = load(Width::Half, slot_address(here_->extras()), At::kTag, Area::Volatile);
        require(test(Condition::NoBits, named, Value::kCounted));
    }
    std::vector<std::pair<uint32_t, Known>> changed;
    for (uint32_t i = 0; i < most; ++i) {
        const Parameter& parameter = function.parameters[i];
        const Observed& seen = feedback.parameters[i];
        const uint32_t index = here_->variable(i);
        if (parameter.by_reference) {
            const Types allowed = parameter.type.mask & kMixed;
            if (!is_within(seen.types, allowed)) return false;
            if (i >= fewest) {
                changed.emplace_back(index, optional_reference(i, count));
                continue;
            }
            narrow_slot(index, kReference);
            if (allowed != kMixed)
                load_cell(add(view(index).payload, At::kReferenced), Area::References, kMixed, allowed);
            continue;
        }
        if (i < fewest) {
            const Types known = slot(index).value.types;
            const Types likely = known & seen.types ? known & seen.types : known;
            narrow_slot(index, parameter.type.is_mixed() && (likely & kOnHeap) ? kMixed : loosened(likely));
        }
        Known value = i < fewest ? view(index) : optional_argument(i, count);
        const Types before = value.types;
        if (!conform(value, parameter.type, i < fewest ? seen : with_default(seen, parameter), function.scope))
            return false;
        if (i >= fewest || (value.types == kFloat && (before & kInt))) changed.emplace_back(index, value);
    }
    std::vector<Known> defaults;
    for (uint32_t i = most; i < function.parameter_count; ++i) defaults.push_back(default_of(function.parameters[i]));
    if (has_one_count) {
        set_extras_aside(usual);
    } else if (is_variadic) {
        require_result(call(helpers::collect_variadic, frame()));
        forget(here_->extras());
        forget(here_->variable(most), kArray);
    }
    for (const auto& [index, value] : changed) {
        if (index >= here_->variable(fewest) && value.may_be_counted()) slot(index).stored_tag = kAnyTag;
        put(index, value);
    }
    for (uint32_t i = most; i < here_->body.variables.size(); ++i) {
        if (is_variadic && i == function.parameter_count) continue;
        put(here_->variable(i), i < function.parameter_count ? defaults[i - most] : make(Type::Undefined, constant(0)));
    }
    return true;
}

/// The arguments past the parameters become a list, which gets memory only if something looks at it.
void Builder::set_extras_aside(uint32_t argument_count) {
    const uint32_t first = here_->function.parameter_count;
    std::vector<Known> extras;
    for (uint32_t i = first; i < argument_count; ++i) extras.push_back(remove(here_->variable(i)));
    Known list = make(Value::literal(Array::empty()));
    if (!extras.empty()) {
        put(here_->extras(),
            make_unallocated({nullptr, nullptr, argument_count - first, constant(0)}, std::move(extras)));
        list = borrow(view(here_->extras()));
    }
    if (here_->function.is(FunctionFlag::Variadic)) put(here_->variable(first), list);
}

/// The argument if it has been passed, or else the default.
Known Builder::optional_argument(uint32_t index, Node* count) {
    Node* address = select(test(Condition::Above, count, index), slot_address(here_->variable(index)),
                           GraphWriter::address(&here_->function.parameters[index].cached_default));
    return load_cell(address, Area::Volatile, kAnything, kMixed);
}

/// The same for a parameter by reference, whose default is a plain value.
Known Builder::optional_reference(uint32_t index, Node* count) {
    const Parameter& parameter = here_->function.parameters[index];
    const Test is_passed = test(Condition::Above, count, index);
    Node* address =
        select(is_passed, slot_address(here_->variable(index)), GraphWriter::address(&parameter.cached_default));
    const Known value = load_cell(address, Area::Volatile, kAnything, kMixed | kReference);
    require(test(Condition::HasType, select(is_passed, value.tag, tag_of(Type::Reference)),
                 static_cast<int64_t>(Type::Reference)));
    load_cell(select(is_passed, add(value.payload, At::kReferenced), address), Area::Volatile, kMixed,
              parameter.type.mask & kMixed);
    return value;
}

Observed Builder::with_default(Observed seen, const Parameter& parameter) {
    seen.add(parameter.cached_default);
    return seen;
}

bool Builder::build_return() {
    const Instruction& instruction = ins();
    const Types types = likely(b());
    if (types & ~kMixed) return false;
    Known result = peek(b(), instruction.c.index ? loosened(types) : (types & kOnHeap ? kMixed : loosened(types)));
    if (instruction.c.index && !conform(result, here_->function.return_type, site().b, scope())) return false;
    Activation& callee = *here_;
    put(callee.base, take(instruction.b, result));
    // The caller of the outermost function gets a count.
    if (!callee.caller && slot(callee.base).value.is_unallocated()) allocate(slot(callee.base).value.payload);
    // What it borrows from its closure counts as lasting, but the closure may go now.
    if (!callee.caller && callee.function.is(FunctionFlag::Closure)) own_slot(callee.base);
    release_variables();
    for (const uint32_t index : {callee.extras(), callee.self(), callee.closure()})
        release(remove(index), index != callee.extras());
    emit_releases();
    if (!callee.caller) own_slot(callee.base);
    for (uint32_t index = callee.base + 1; index < state_.slots.size(); ++index) {
        remove(index);
        store_slot(index);
    }
    if (!is_live()) return true;
    if (callee.caller) {
        state_.linked_frames = std::min(state_.linked_frames, callee.caller->depth);
        callee.returns.emplace_back(suspend()).weight = site().count;
        return true;
    }
    result_slot_ = 0;
    check_deferred(0);
    result_slot_ = ExitPoint::kNone;
    result = view(0);
    end_block(Opcode::Return, {result.has_payload() ? word_of(result) : constant(0), result.tag});
    return true;
}

void Builder::release_variables() {
    const uint32_t first = here_->variable(0);
    const uint32_t end = here_->first_temporary();
    const auto is_unknown = [](const Slot& slot) {
        return slot.is_stored && !slot.value.payload && slot.value.may_be_counted();
    };
    const std::span variables(state_.slots.data() + first, end - first);
    if (static_cast<size_t>(std::ranges::count_if(variables, is_unknown)) < kManyUnknown) {
        for (uint32_t index = first; index < end; ++index) release(remove(index));
        return;
    }
    for (uint32_t index = first; index < end; ++index) {
        if (!slot(index).value.may_be_counted()) remove(index);
    }
    own_all([](const Known& value) { return !value.is_receiver; });
    for (uint32_t index = first; index < end; ++index) store_slot(index);
    call(helpers::release_slots, slot_address(first), slot_address(end));
    std::ranges::fill(variables, Slot());
    clobber(Area::Collector);
    state_.has_released = true;
}

}  // namespace tusk::jit
