#include "vm/fast/plain_members.h"

#include "runtime/members.h"
#include "runtime/properties.h"

namespace tusk::vm::fast {

const Property* plain_property(const Class& cls, const Function& function, const Instruction& ins, const String* name) {
    const PropertyLookup found =
        find_property(cls, name ? *name : function.body->constants[ins.c.index].as_string(), function.scope);
    const Property* property = found.property;
    if (!property || !found.accessible || property->slot == Property::kNoSlot || property->has_hooks()) return nullptr;
    const bool only_reads = ins.op == Op::GetProperty || ins.op == Op::HasProperty ||
                            (ins.op == Op::PropertyPlace && static_cast<PlaceUse>(ins.d.index) == PlaceUse::Object);
    if (only_reads) return property;
    return can_write(*property, function.scope) && (!property->is_readonly || ins.op == Op::SetProperty) ? property
                                                                                                         : nullptr;
}

Function* plain_class_method(const Function& function, const Instruction& ins, const Class* cls) {
    const Operand name = ins.c;
    if (!cls || cls->kind == ClassKind::Trait) return nullptr;
    Function* method =
        name ? cls->find_method(function.body->constants[name.index].as_string()) : cls->magic.constructor;
    if (!method || !can_call(*method, function.scope) || method->is(FunctionFlag::Abstract)) return nullptr;
    return name || method->visibility != Visibility::Private ? method : nullptr;
}

void* plain_member(const Function& function, const Instruction& ins, const Class* cls) {
    if (!cls || cls->kind == ClassKind::Trait) return nullptr;
    const String& name = function.body->constants[ins.c.index].as_string();
    if (ins.op == Op::GetClassConstant) {
        ClassConstant* constant = cls->constants.find(name);
        return constant && !constant->is_deprecated && can_read(*constant, function.scope) ? constant : nullptr;
    }
    Property* property = cls->properties.find(name);
    if (!property || !property->is_static || !can_read(*property, function.scope)) return nullptr;
    return ins.op == Op::GetStatic || can_write(*property, function.scope) ? property : nullptr;
}

void* ready_member(const Function& function, const Instruction& ins, const Class* cls) {
    void* member = plain_member(function, ins, cls);
    if (!member) return nullptr;
    if (ins.op != Op::GetClassConstant) return cls->is(ClassFlag::Initialized) ? member : nullptr;
    const bool is_checked = cls->declaration->backing_type == Type::Undefined || cls->is(ClassFlag::Initialized);
    return is_checked && !static_cast<ClassConstant*>(member)->value.is_undefined() ? member : nullptr;
}

}  // namespace tusk::vm::fast
