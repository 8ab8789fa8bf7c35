#pragma once

#include "ext/spl/support.h"
#include "runtime/array_cursor.h"

namespace tusk::ext {

struct Ordering;
enum class SortMode : uint8_t;

/// An ArrayObject or ArrayIterator. Its elements are those of an array, of another ArrayStorage, or the properties of
/// an object.
class ArrayStorage : public NativeObject {
public:
    static constexpr int64_t kStandardProperties = 1;
    static constexpr int64_t kArrayAsProperties = 2;
    static constexpr int64_t kPublicFlags = 0xffff;

    static ArrayStorage* from(Object& object) { return dynamic_cast<ArrayStorage*>(object.native()); }

    /// An array or an object.
    void set_backing(const Value& backing);
    /// Null where the elements are its own properties.
    const Value& backing() const { return backing_; }
    bool is_over_object() { return !owner().backing_.is_array(); }
    std::string_view base_name() const { return cls().magic.get_iterator ? "ArrayObject" : "ArrayIterator"; }
    void require_not_sorting();

    // These ignore the methods of subclasses. A null key stands for `[]`.
    Value get(const Value& key);
    void set(const Value* key, const Value& value);
    void remove(const Value& key);
    /// Null if missing.
    Value* find(const Value& key, std::string_view refusal);
    Arr elements();
    int64_t size();
    void sort(SortMode mode, const Ordering& ordering);

    void rewind() { move_to(0); }
    /// Null at the end.
    const Value* current();
    /// Only right after `current` has found an element.
    Value current_reference();
    Value key();
    void next();

    void trace(Tracer& tracer) const override { tracer(backing_); }
    void copy_from(NativeObject& original) override;
    Arr properties_for(PropertyPurpose purpose) override;
    std::optional<int> compare(const Value& other) override;
    Ref<Iteration> iterate(bool by_reference) override;
    Value read_dimension(const Value* key, bool for_write) override;
    void write_dimension(const Value* key, const Value& value) override;
    bool has_dimension(const Value& key, Presence presence) override;
    void unset_dimension(const Value& key) override;
    std::optional<Value> read_undeclared(String& name, bool for_write) override;
    bool write_undeclared(String& name, const Value& value) override;
    std::optional<bool> has_undeclared(String& name, Presence presence) override;
    bool unset_undeclared(String& name) override;

    int64_t options = 0;
    /// Null for ArrayIterator itself.
    Class* iterator_class = nullptr;

private:
    /// The end of the chain of ArrayStorages.
    ArrayStorage& owner();
    Object& backing_object();
    /// The key as the table has it: an integer or a string.
    Value normalized(const Value& key, std::string_view refusal);
    Value& place(const Value* key);
    bool stands_for_element(const String& name) const;
    /// In an object, the slots come first and then the dynamic properties.
    uint32_t skip_hidden_properties();
    void move_to(uint32_t position);

    Value backing_ = Array::empty();
    bool forwards_ = false;
    bool is_sorting_ = false;
    std::optional<ArrayCursor> cursor_;
    uint32_t property_position_ = 0;
};

}  // namespace tusk::ext
