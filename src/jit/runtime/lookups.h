// What a member or a type means for a class. The builder asks for the classes that it knows, and machine code asks
// through a cache for the others.
#pragma once

#include "runtime/engine.h"

namespace tusk::jit {

struct Lookup {
    enum class Kind : uint8_t {
        /// Gives the Function.
        Method,
        /// Gives the offset of the slot.
        Property,
        /// Gives the Function, the address of a static property's value, or that of a constant.
        ClassMember,
        /// Gives kAccepted or kRefused.
        Type,
    };

    static constexpr int64_t kAccepted = 1;
    static constexpr int64_t kRefused = 2;

    /// 0 if the instruction needs its generic form.
    int64_t resolve(const Class& cls) const;

    Kind kind;
    const Function* function = nullptr;
    const Instruction* instruction = nullptr;
    /// For a write to a property, the type that it has to have.
    const TypeDecl* type = nullptr;
    const Class* scope = nullptr;
    /// In place of `type`.
    const Class* supertype = nullptr;
};

/// The class that a name in a declared type means or, before this request has loaded it, has meant.
const Class* class_in_type(const String& name, const Class* scope);

/// A lookup has a number, and the key of its entry for a class is that plus the number of the class.
class LookupCache : public LastingState {
public:
    static constexpr size_t kEntries = 8192;

    struct Entry {
        int64_t key;
        int64_t result;
    };

    /// Gives the lookup's number.
    int64_t add(const Lookup& lookup);
    /// A lasting type of one class.
    TypeDecl& make_type(String& class_name);
    Entry* entries() { return entries_.get(); }

    static int64_t fill(int64_t key, const Class* cls);

private:
    /// Zeroed pages cost nothing until they are touched.
    std::unique_ptr<Entry, decltype(&std::free)> entries_{static_cast<Entry*>(std::calloc(kEntries, sizeof(Entry))),
                                                          std::free};
    std::vector<Lookup> lookups_;
    std::deque<TypeDecl> types_;
    std::unordered_map<const void*, int64_t> numbers_;
};

}  // namespace tusk::jit
