// What serialize() and unserialize() need to know of a class, worked out once.
#pragma once

#include <unordered_map>

#include "ext/standard/serialize/encoded.h"
#include "runtime/object.h"

namespace tusk::ext {

struct ClassPlan {
    /// How instances are written.
    enum class Form : uint8_t { Properties, Enum, Magic, Custom, Sleep, Incomplete, Refused };

    explicit ClassPlan(Class& planned);

    Class& cls;
    Form form = Form::Properties;
    bool is_serializable_interface;
    Function* serialize;
    Function* unserialize;
    Function* sleep;
    Function* wakeup;
    /// `O:4:"Name":2:{`, for an instance with all its declared properties and no others.
    Encoded header;
    /// By slot: the mangled name as a string token.
    std::vector<Encoded> keys;
};

class ClassPlans {
public:
    const ClassPlan& of(Class& cls) {
        const ClassPlan*& recent = recent_[reinterpret_cast<uintptr_t>(&cls) * 0x9e3779b97f4a7c15 >> 56];
        if (!recent || &recent->cls != &cls) recent = &find(cls);
        return *recent;
    }

private:
    const ClassPlan& find(Class& cls);

    std::array<const ClassPlan*, 256> recent_{};
    std::unordered_map<const Class*, ClassPlan> all_;
};

}  // namespace tusk::ext
