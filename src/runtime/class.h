// Classes, interfaces, traits and enums. The compiler makes a ClassDecl; linking (runtime/linking) turns it and its
// ancestors into a Class, which then keeps its shape, so that caches can be keyed on its address.
#pragma once

#include <memory>

#include "runtime/function.h"
#include "runtime/name_table.h"

namespace tusk {

class Object;
struct NativeLayout;

namespace linking {
struct Linkage;
}

struct Property {
    static constexpr uint32_t kNoSlot = UINT32_MAX;

    TypeDecl type;
    String* name = nullptr;
    /// "name", "\0*\0name" or "\0Class\0name".
    String* mangled_name = nullptr;
    /// The class that declares it.
    Class* owner = nullptr;
    /// The topmost declaration, whose owner decides protected access. Itself if it overrides nothing.
    const Property* prototype = nullptr;
    /// Among the object's slots; none if static or virtual.
    uint32_t slot = kNoSlot;
    Visibility visibility = Visibility::Public;
    /// Never wider than `visibility`. Readonly implies protected.
    Visibility set_visibility = Visibility::Public;
    bool is_static = false;
    bool is_readonly = false;
    bool is_final = false;
    bool is_abstract = false;
    bool is_virtual = false;
    bool is_promoted = false;
    /// It has the name of a private property of an ancestor, which that ancestor's code still reaches.
    bool shadows_private = false;
    /// Own or inherited.
    Function* get_hook = nullptr;
    Function* set_hook = nullptr;
    /// Absent for a typed property without a default; an untyped one has null.
    Initializer default_value;
    /// The value of a static property. Subclasses that do not redeclare it share this Property.
    Value static_value = Value::undefined();
    Attributes attributes;
    Origin origin;

    bool has_hooks() const { return get_hook || set_hook; }
};

struct ClassConstant {
    /// Undefined until first used; see `value_of` in runtime/members.h.
    Value value = Value::undefined();
    String* name = nullptr;
    Class* owner = nullptr;
    /// For an enum case, its backing value if it has one.
    Initializer initializer;
    TypeDecl type;
    Visibility visibility = Visibility::Public;
    bool is_final = false;
    bool is_case = false;
    bool is_deprecated = false;
    bool is_evaluating = false;
    Attributes attributes;
    Origin origin;

    /// Whether one value serves all requests.
    bool lasts() const { return !is_case && !initializer.code; }
};

enum class ClassKind : uint8_t { Class, Interface, Trait, Enum };

enum class ClassFlag : uint32_t {
    /// Declared abstract.
    Abstract = 1 << 0,
    Final = 1 << 1,
    Readonly = 1 << 2,
    Anonymous = 1 << 3,
    Builtin = 1 << 4,
    Deprecated = 1 << 5,
    // Linking passes these on to subclasses.
    AllowsDynamicProperties = 1 << 8,
    ForbidsDynamicProperties = 1 << 9,
    NotSerializable = 1 << 10,
    NotCloneable = 1 << 11,
    HasHooks = 1 << 12,
    /// Defaults and static properties have been evaluated; see `initialize_class`.
    Initialized = 1 << 16,
    /// Set with Initialized: no property can hold an array or object.
    Acyclic = 1 << 17,
    /// Set with Initialized.
    Throwable = 1 << 18,
    /// Set with Initialized: freeing its native state may warn or call PHP code.
    HasActiveState = 1 << 19,
    /// Set with Initialized, and for good: that ran code or made enum cases, so each request does it again.
    InitializedByCode = 1 << 20,
};

/// A class as it was written. Names are interned and fully qualified; `owner`, `scope` and `slot` are not set yet.
struct ClassDecl {
    struct TraitPrecedence {
        String* trait;
        String* method;
        std::vector<String*> instead_of;
    };
    struct TraitAlias {
        /// Null if not named.
        String* trait;
        String* method;
        /// Null if only modifiers change.
        String* alias;
        bool changes_visibility;
        Visibility visibility;
        bool is_final;
    };

    String* name = nullptr;
    ClassKind kind = ClassKind::Class;
    Flags<ClassFlag> flags;
    String* parent = nullptr;
    std::vector<String*> interfaces;
    std::vector<String*> traits;
    std::vector<TraitPrecedence> trait_precedences;
    std::vector<TraitAlias> trait_aliases;
    std::vector<ClassConstant> constants;
    std::vector<Property> properties;
    std::vector<Function*> methods;
    /// Int or String for a backed enum.
    Type backing_type = Type::Undefined;
    Attributes attributes;
    Origin origin;
    const BuiltinDeclaration* builtin = nullptr;
    /// The class that this declaration became, once this request has declared it.
    Class* declared = nullptr;
    /// The classes that it has become in any request, newest first.
    linking::Linkage* linkages = nullptr;
    /// A class that was made for it but got no members, as an ancestor was missing.
    Class* blank = nullptr;

    /// A new declaration that the engine owns.
    static ClassDecl& make();
};

/// The methods that the engine itself calls; null where the class has none.
struct MagicMethods {
    Function* constructor = nullptr;
    Function* destructor = nullptr;
    Function* get = nullptr;
    Function* set = nullptr;
    Function* isset = nullptr;
    Function* unset = nullptr;
    Function* call = nullptr;
    Function* call_static = nullptr;
    Function* invoke = nullptr;
    Function* to_string = nullptr;
    Function* clone = nullptr;
    Function* debug_info = nullptr;
    // Only where the class implements ArrayAccess, Countable, IteratorAggregate or Iterator.
    Function* offset_get = nullptr;
    Function* offset_set = nullptr;
    Function* offset_exists = nullptr;
    Function* offset_unset = nullptr;
    Function* count = nullptr;
    Function* get_iterator = nullptr;
    Function* rewind = nullptr;
    Function* valid = nullptr;
    Function* current = nullptr;
    Function* key = nullptr;
    Function* next = nullptr;
};

struct Class {
    static constexpr uint32_t kNoSubtypes = UINT32_MAX;

    /// Every class or interface with a subtype has a number, and every class a bit set of its supertypes' numbers.
    uint32_t supertype_number = kNoSubtypes;
    Flags<ClassFlag> flags;
    std::vector<uint64_t> supertypes;
    /// Counts up from 0 in an engine.
    uint32_t number = 0;

    /// From the Object header to the first slot, and the size of the whole block. See `finish_layout`.
    uint32_t slots_offset = 0;
    uint32_t instance_size = 0;
    /// Null unless instances are NativeObjects.
    const NativeLayout* native = nullptr;
    /// What new objects start with, one per slot; filled by `initialize_class`.
    std::vector<Value> defaults;
    MagicMethods magic;

    String* name = nullptr;
    ClassKind kind = ClassKind::Class;
    Class* parent = nullptr;
    /// All of them, inherited ones too, in the order of `class_implements`.
    std::vector<Class*> interfaces;
    /// Those that it uses directly.
    std::vector<Class*> traits;
    /// The property in each slot: the parent's first, private ones included; an override takes over the slot.
    std::vector<Property*> slots;
    /// Own and inherited, in Reflection's order. Ancestors' private properties and methods are here too.
    NameTable<Property> properties;
    NameTable<ClassConstant> constants;
    /// By lower-case name.
    NameTable<Function> methods;
    /// Made on demand for `__call` and `__callStatic`.
    NameTable<Function> trampolines;
    NameTable<Function> static_trampolines;
    /// An immortal array with the mangled name of each slot; made at first use.
    mutable const Array* slot_names = nullptr;
    /// For a backed enum, from value to case; made at first use.
    Value cases_by_value;
    ClassDecl* declaration = nullptr;
    std::vector<Property*> own_static_properties;

    /// A new class that the engine owns, as it does the members that the next two make.
    static Class& make();
    Property& add_property(const Property& declared);
    ClassConstant& add_constant(const ClassConstant& declared);
    /// Records `type` and its own supertypes for `is_subtype_of`.
    void add_supertype(Class& type);
    /// Sets `slots_offset` and `instance_size` from `native` and `slots`.
    void finish_layout();

    bool is(ClassFlag flag) const { return flags.has(flag); }
    /// `instanceof`: true for the class itself too.
    bool is_subtype_of(const Class& type) const {
        const size_t word = type.supertype_number / 64;
        return this == &type || (word < supertypes.size() && (supertypes[word] >> (type.supertype_number % 64)) & 1);
    }
    Function* find_method(std::string_view method) const { return methods.find_ignoring_case(method); }
    Function* find_method(const String& method) const { return methods.find_ignoring_case(method); }
    /// The name for messages: that of an anonymous class ends before its NUL.
    std::string_view display_name() const { return name->c_str(); }
    /// "class", "interface", "trait" or "enum".
    std::string_view kind_name() const;

    std::vector<std::unique_ptr<Property>> own_properties;
    std::vector<std::unique_ptr<ClassConstant>> own_constants;
};

}  // namespace tusk
