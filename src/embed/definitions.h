// A host's functions and classes are builtins whose stubs are written at run time.
#pragma once

#include <tusk/tusk.h>

#include "runtime/native_object.h"

namespace tusk::embed::detail {

/// The PHP object around an instance of a host's class.
struct HostObject : NativeObject {
    /// Null if `object` is something else.
    static HostObject* cast(tusk::Object& object);

    std::string construction_error() const override;

    /// Empty until the constructor has run.
    Instance instance{};
};

class Definition : public BuiltinDeclaration {
public:
    explicit Definition(Routine function);
    explicit Definition(const ClassDefinition& cls);
    Definition(const Definition&) = delete;
    Definition& operator=(const Definition&) = delete;

    /// In the running engine.
    void declare() const;
    const std::vector<Routine>& routines() const { return routines_; }
    /// Null for a function.
    const std::type_info* type() const { return type_; }

private:
    void finish(std::string_view full_name, std::string_view before_name, std::string_view after_name);

    std::vector<Routine> routines_;
    const std::type_info* type_ = nullptr;
    std::vector<NativeEntry> entries_;
    // What the base's views point at.
    std::string key_;
    std::string name_;
    std::string source_;
};

}  // namespace tusk::embed::detail
