#include "ext/standard/serialize/class_plan.h"

#include "ext/standard/serialize/incomplete_class.h"
#include "runtime/symbols.h"
#include "tusk/serial/writer.h"

namespace tusk::ext {
namespace {

ClassPlan::Form form_of(const ClassPlan& plan) {
    using Form = ClassPlan::Form;
    const Class& cls = plan.cls;
    if (cls.kind == ClassKind::Enum) return Form::Enum;
    if (cls.is(ClassFlag::NotSerializable) || cls.is(ClassFlag::Anonymous)) return Form::Refused;
    if (plan.serialize) return Form::Magic;
    if (plan.is_serializable_interface) return Form::Custom;
    if (plan.sleep) return Form::Sleep;
    return *cls.name == IncompleteObject::kClassName ? Form::Incomplete : Form::Properties;
}

}  // namespace

ClassPlan::ClassPlan(Class& planned)
    : cls(planned),
      is_serializable_interface(cls.is_subtype_of(builtin_class("Serializable"))),
      serialize(cls.find_method("__serialize")),
      unserialize(cls.find_method("__unserialize")),
      sleep(cls.find_method("__sleep")),
      wakeup(cls.find_method("__wakeup")) {
    form = form_of(*this);
    serial::StringBuffer text;
    serial::Writer(text).begin_object(*cls.name, cls.slots.size());
    header = Encoded(text.view());
    for (const Property* property : cls.slots) keys.push_back(Encoded::string_token(*property->mangled_name));
}

const ClassPlan& ClassPlans::find(Class& cls) { return all_.try_emplace(&cls, cls).first->second; }

}  // namespace tusk::ext
