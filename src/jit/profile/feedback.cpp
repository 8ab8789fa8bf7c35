#include "jit/profile/feedback.h"

#include <algorithm>

#include "runtime/closure.h"
#include "runtime/properties.h"
#include "runtime/reference.h"

namespace tusk::jit {
namespace {

class Recorder {
public:
    Recorder(FunctionFeedback& all, Frame& frame, uint32_t position)
        : all_(all),
          site_(all.sites.to_change(position)),
          frame_(frame),
          body_(*frame.function->body),
          ins_(body_.code[position]) {}

    void record() {
        ++site_.count;
        if (ins_.a.is_variable()) site_.a.add_replaced(slot(ins_.a));
        if (ins_.op == Op::Call || ins_.op == Op::CallFunction) return record_call();
        if (ins_.op == Op::TakesReference) return record_passing(ins_.b, ins_.c);
        if (ins_.op == Op::PackArgument || ins_.op == Op::SpreadArguments || ins_.op == Op::MakeCallable) return;
        if (ins_.op == Op::ForeachFetch) {
            if (ins_.c.is_variable()) site_.c.add_replaced(slot(ins_.c));
            return record_details(observe(ins_.b, site_.b), nullptr);
        }
        const Value* b = observe(ins_.b, site_.b);
        if (ins_.op == Op::PassVariable) return record_passing(ins_.c, ins_.d);
        // A class is an address, but no place.
        const bool has_class = ins_.op == Op::IsInstance && !ins_.c.is_constant();
        const Value* c = has_class ? nullptr : observe(ins_.c, site_.c);
        observe(ins_.d, site_.d);
        record_details(b, c);
    }

private:
    Value& slot(Operand operand) const { return frame_.slots()[body_.slot_of(operand)]; }

    bool names_class() const {
        return ins_.op == Op::New || ins_.op == Op::InitStaticMethod ||
               (ins_.op >= Op::GetStatic && ins_.op <= Op::GetClassConstant);
    }

    /// Gives the operand's value, or null if it has none.
    const Value* observe(Operand operand, Observed& observed) {
        if (operand.kind == Operand::Kind::List) {
            for (size_t i = operand.index; body_.operand_lists[i]; ++i) {
                const auto kinds = [item = &all_.list_items[i]] {
                    return std::tuple(Types{item->types}, item->was_always_direct(), item->was_always_reference());
                };
                const auto before = kinds();
                observe(body_.operand_lists[i], all_.list_items[i]);
                site_.item_changes += kinds() != before;
            }
        }
        if (!operand || operand.kind >= Operand::Kind::Number || (&observed == &site_.b && names_class()))
            return nullptr;
        const Value* value = operand.is_constant() ? &body_.constants[operand.index] : &slot(operand);
        if (operand.is_temporary() && value->is_pointer()) value = value->as_pointer<Value>();
        observed.add(*value);
        return &value->deref();
    }

    void add_target(const void* target) {
        const auto index =
            static_cast<size_t>(std::ranges::find(site_.known_targets(), target) - site_.known_targets().begin());
        if (index == Feedback::kMostTargets) return site_.sightings.set(Sighting::MoreTargets);
        if (index == site_.target_count) site_.targets[site_.target_count++] = target;
        site_.hits[index] += site_.hits[index] < UINT16_MAX;
    }

    void record_call() {
        auto& callee = reinterpret_cast<Frame&>(slot(ins_.b));
        // A builtin that takes a reference, as `usort` does, is not called in one instruction.
        const bool is_builtin = ins_.op == Op::CallFunction || (!callee.function->scope && callee.function->native &&
                                                                callee.function->reference_arguments);
        if (!is_builtin) add_target(callee.function);
        for (uint32_t i = 0; is_builtin && ins_.c.index == 2 && i < 2; ++i) {
            const Value& argument = callee.variables()[i];
            if (const Closure* callback = argument.is_object() ? Closure::cast(argument.as_object()) : nullptr)
                add_target(callback->function);
        }
        // Enough of the arguments for the builtins that are called most.
        Observed* arguments[] = {&site_.b, &site_.c, &site_.d};
        for (size_t i = 0; i < std::min<size_t>(ins_.c.index, std::size(arguments)); ++i)
            arguments[i]->add(callee.variables()[i]);
    }

    /// The callee's way of taking the argument is recorded as a value that is a reference or not.
    void record_passing(Operand frame, Operand position) {
        if (position.is_constant()) return site_.sightings.set(Sighting::Unusual);
        const bool by_reference = reinterpret_cast<Frame&>(slot(frame)).function->takes_by_reference(position.index);
        by_reference ? site_.d.was_reference = true : site_.d.was_direct = true;
    }

    void record_details(const Value* b, const Value* c) {
        if (ins_.op == Op::Enter) return record_arguments();
        if (ins_.b == Operand::number(ClassFetch::Static) && names_class()) return add_target(frame_.called_class());
        if (!b) return;
        if (ins_.op == Op::ForeachAdvance || ins_.op == Op::ForeachFetch) return record_loop(*b);
        if (b->is_array() && (ins_.op == Op::HasDimension || ins_.op == Op::AddElement ||
                              (ins_.op >= Op::GetDimension && ins_.op <= Op::UnsetDimension)))
            return record_element(b->as_array(), c);
        if (b->is_string() && ins_.op == Op::GetDimension) {
            if (!c || !c->is_int() || c->payload() >= b->as_string().size()) site_.sightings.set(Sighting::Unusual);
        }
        if (!b->is_object()) return;
        const bool is_property =
            ins_.op == Op::HasProperty || (ins_.op >= Op::GetProperty && ins_.op <= Op::UpdateProperty);
        // For brackets, which may meet arrays too, the first target is a key table.
        if (is_property || ins_.op == Op::InitMethod) add_target(&b->as_object().cls());
        if (is_property && c->is_string()) record_property(b->as_object(), c->as_string());
    }

    void record_arguments() {
        all_.fewest_arguments = std::min(all_.fewest_arguments, frame_.argument_count);
        all_.most_arguments = std::max(all_.most_arguments, frame_.argument_count);
        for (size_t i = 0; i < std::min<size_t>(frame_.argument_count, all_.parameters.size()); ++i)
            all_.parameters[i].add(frame_.variables()[i]);
    }

    void record_loop(const Value& subject) {
        const Value& position = (&slot(ins_.b))[1];
        if (!subject.is_array()) {
            const bool is_generator = subject.as_object().as<Iteration>().is_over_generator &&
                                      (position.is_pointer() || position.as_int() == 0);
            return site_.sightings.set(is_generator ? Sighting::Generator : Sighting::Unusual);
        }
        const Array& array = subject.as_array();
        const uint32_t next = array.skip_holes(static_cast<uint32_t>(position.as_int()));
        if (next != position.as_int()) site_.sightings.set(Sighting::OtherPosition);
        if (next >= array.end_position()) return;
        site_.sightings.set(array.keys() ? Sighting::Map : Sighting::List);
        site_.part.add(array.value_at(next));
        site_.d.add(array.key_at(next).to_value());
    }

    void record_element(const Array& array, const Value* key) {
        site_.sightings.set(array.keys() ? Sighting::Map : Sighting::List);
        if (!array.is_unique()) site_.sightings.set(Sighting::Shared);
        if (!key && array.next_index() != array.end_position()) site_.sightings.set(Sighting::Map);
        if (!key || !(key->is_int() || key->is_string())) return;
        const Value* element = array.find(key->is_int() ? Key(key->as_int()) : Key::of(key->as_string()));
        const bool is_first = !site_.part.types;
        site_.part.add(element ? *element : Value::undefined());
        if (!ins_.c.is_constant()) {
            if (is_first) site_.targets[0] = &array;
            if (!array.is_immortal() || site_.targets[0] != &array) site_.sightings.set(Sighting::OtherKeys);
            return;
        }
        const uint32_t position = element ? array.position_of(element) : KeyTable::kAbsent;
        if (is_first) {
            site_.targets[0] = array.keys();
            site_.key_count = array.end_position();
            site_.position = position;
        }
        const bool has_lasting_keys = array.keys() ? array.is_record() : array.end_position() == 0;
        if (!has_lasting_keys || site_.targets[0] != array.keys() || site_.key_count != array.end_position())
            site_.sightings.set(Sighting::OtherKeys);
        // Machine code compares keys by their address.
        if (position != site_.position || !element || !key->is_string() ||
            !array.has_name_at(position, key->as_string()))
            site_.sightings.set(Sighting::OtherPosition);
    }

    void record_property(const Object& object, const String& name) {
        const Property* property = find_property(object.cls(), name, frame_.function->scope).property;
        if (!property || property->slot == Property::kNoSlot) {
            const Array* table = object.dynamic_properties();
            if (const Value* value = table ? table->find(Key::name(name)) : nullptr) site_.part.add(*value);
            return site_.sightings.set(Sighting::Unusual);
        }
        const Value& value = object.slot(property->slot);
        site_.part.add(value);
        if (value.is_undefined() && why_empty(value) != EmptySlot::Uninitialized)
            site_.sightings.set(Sighting::Unusual);
    }

    FunctionFeedback& all_;
    Feedback& site_;
    Frame& frame_;
    const Body& body_;
    const Instruction& ins_;
};

bool records_result(Op op) {
    return (op >= Op::Add && op <= Op::Power) || op == Op::GetStatic || op == Op::StaticPlace ||
           op == Op::GetConstant || op == Op::GetClassConstant || op == Op::CallIntrinsic || op == Op::Call ||
           op == Op::CallFunction;
}

}  // namespace

void Observed::add(const Value& value) {
    value.is_reference() ? was_reference = true : was_direct = true;
    if (value.is_reference() && value.as_reference().type_sources) was_typed_reference = true;
    const Value& inner = value.deref();
    types |= types_of(inner);
    if (!inner.is_object()) return;
    had_several_classes |= cls() && cls() != &inner.as_object().cls();
    class_address = std::bit_cast<uintptr_t>(&inner.as_object().cls());
}

// A variable that nothing reads again may hold stale bits, though never a count.
void Observed::add_replaced(const Value& variable) { add(variable.is_counted() ? variable : Value()); }

uint32_t FunctionFeedback::digest(uint32_t position) const {
    const Feedback& site = sites[position];
    uint32_t digest = site.target_count | std::bit_cast<uint8_t>(site.sightings) << 8;
    const auto add = [&](const Observed& observed) {
        const int ways = observed.was_direct | observed.was_reference << 1 | observed.was_typed_reference << 2 |
                         observed.had_several_classes << 3;
        digest = digest * 65599 + static_cast<uint32_t>(observed.types | ways << 12);
    };
    for (const Observed* observed : {&site.a, &site.b, &site.c, &site.d, &site.part}) add(*observed);
    if (position > 0) return digest + site.item_changes;
    std::ranges::for_each(parameters, add);
    return digest + most_arguments * 64 - fewest_arguments;
}

void FunctionFeedback::record_before(Frame& frame, uint32_t position) { Recorder(*this, frame, position).record(); }

void FunctionFeedback::record_after(Frame& frame, uint32_t position) {
    const Body& body = *frame.function->body;
    const Instruction& ins = body.code[position];
    if (!ins.a || !records_result(ins.op)) return;
    const Value& result = frame.slots()[body.slot_of(ins.a)];
    sites.to_change(position).part.add((result.is_pointer() ? *result.as_pointer<Value>() : result).deref());
}

}  // namespace tusk::jit
