#pragma once

#include "compiler/file_context.h"

namespace tusk::compiler {

/// What an attribute stands on. A promoted parameter's attributes are compiled once for each of its two roles.
enum class AttributeSite : uint8_t {
    Class,
    Function,
    Method,
    Hook,
    Property,
    ClassConstant,
    Parameter,
    Constant,
    PromotedParameter,
    PromotedProperty,
};

/// The attributes that mean something to the engine.
enum class Marker : uint16_t {
    Attribute = 1 << 0,
    Override = 1 << 1,
    Deprecated = 1 << 2,
    NoDiscard = 1 << 3,
    SensitiveParameter = 1 << 4,
    AllowDynamicProperties = 1 << 5,
    ReturnTypeWillChange = 1 << 6,
    DelayedTargetValidation = 1 << 7,
    // Only in stubs; see runtime/builtin.h.
    ForStubgen = 1 << 8,
    Tentative = 1 << 9,
    NamedArguments = 1 << 10,
    PreferRef = 1 << 11,
    NotSerializable = 1 << 12,
    NotCloneable = 1 << 13,
    StrictProperties = 1 << 14,
    Virtual = 1 << 15,
};

using Markers = Flags<Marker>;

/// Fills `compiled`, and returns the markers that take effect. A class is `file.current_class`.
Markers compile_attributes(FileContext& file, ast::List<ast::Attribute> attributes, AttributeSite site, uint32_t line,
                           Attributes& compiled);

}  // namespace tusk::compiler
