#include <bit>
#include <cstring>

#include "runtime/array.h"
#include "runtime/engine.h"
#include "runtime/extension_state.h"
#include "vm/cache/fields.h"
#include "vm/cache/packing.h"

namespace tusk::vm::cache {
namespace {

/// Most functions are never called, and these stand in for their bodies.
class EmptyBodies : public LastingState {
public:
    const Body& with(uint32_t frame_slots) {
        Body& body = by_size_[frame_slots];
        body.frame_slots = frame_slots;
        return body;
    }

private:
    std::unordered_map<uint32_t, Body> by_size_;
};

class Unpacker {
public:
    Unpacker(const char* bytes, String& path) : next_(bytes), path_(path) {}

    void operator()(auto&... items) { (read(items), ...); }

    void bits(auto&... flags) {
        const uint64_t set = number();
        size_t position = sizeof...(flags);
        ((flags = set >> --position & 1), ...);
    }

    void body_of(Function& function) {
        const auto mark = take<BodyMark>();
        if (mark == BodyMark::None) return;
        const auto frame_slots = take<uint32_t>();
        if (mark == BodyMark::Immediate) return void(function.body = &take_body(frame_slots));
        uint32_t size = 0;
        std::memcpy(&size, next_, sizeof size);
        function.body = &state<EmptyBodies>().with(frame_slots);
        function.packed = engine().declarations.arena.make<PackedBody>(next_ + sizeof size);
        next_ += sizeof size + size;
    }

    const Body& take_body(uint32_t frame_slots) {
        Body& body = Body::make();
        body.frame_slots = frame_slots;
        read(body);
        return body;
    }

    void hoisted_of(Unit& unit) {
        unit.hoisted.resize(number());
        for (auto& [function, cls, symbol] : unit.hoisted) {
            read(function);
            if (!function) cls = unit.script->body->classes[number()];
        }
    }

private:
    uint64_t number() {
        uint64_t value = static_cast<uint8_t>(*next_++);
        if (value < 0x80) return value;
        value &= 0x7f;
        for (int shift = 7;; shift += 7) {
            const auto byte = static_cast<uint8_t>(*next_++);
            value |= uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return value;
        }
    }

    std::string_view text(size_t size) { return {std::exchange(next_, next_ + size), size}; }

    template <class T>
    T take() {
        T item{};
        read(item);
        return item;
    }

    template <class T>
    void read(T& item) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            item = static_cast<T>(number());
        } else {
            fields(*this, item);
        }
    }

    template <class Flag>
    void read(Flags<Flag>& flags) {
        flags = std::bit_cast<Flags<Flag>>(take<std::underlying_type_t<Flag>>());
    }

    template <class T>
    void read(std::vector<T>& items) {
        const size_t size = number();
        if (size == 0) return;
        items = std::vector<T>(size);
        for (T& item : items) read(item);
    }

    void read(Operand& operand) {
        const uint64_t code = number();
        operand = {static_cast<Operand::Kind>(code & 7), static_cast<uint32_t>(code >> 3)};
    }

    void read(std::string& item) { item = text(number()); }

    /// The bytes last as long as the engine.
    void read(std::string_view& item) { item = text(number()); }

    void read(String*& item) {
        constexpr auto kText = static_cast<size_t>(StringMark::Text);
        const size_t mark = number();
        if (mark >= kText) {
            item = &intern(text(mark - kText));
        } else {
            item = static_cast<StringMark>(mark) == StringMark::Path ? &path_ : nullptr;
        }
    }

    /// A function or a class.
    template <class Declaration>
    void read(Declaration*& declaration) {
        if (!take<bool>()) return;
        declaration = &Declaration::make();
        read(*declaration);
    }

    void read(Value& value) {
        switch (const auto type = take<Type>()) {
            case Type::Undefined: value = Value::undefined(); break;
            case Type::Null: value = Value(); break;
            case Type::Int: value = take<int64_t>(); break;
            case Type::Float: value = std::bit_cast<double>(number()); break;
            case Type::String: value = Value::literal(*take<String*>()); break;
            case Type::Array: value = Value::literal(take_array()->make_immortal()); break;
            default: value = type == Type::True;
        }
    }

    Arr take_array() {
        const auto mark = take<ArrayMark>();
        const size_t size = number();
        const bool is_map =
            mark == ArrayMark::MapOfSequentialKeys || (mark == ArrayMark::Keyed && size > KeyTable::most_shared_keys());
        Arr array = is_map ? Array::make_map(size) : Array::make(size);
        for (size_t i = 0; i < size; ++i) {
            if (mark == ArrayMark::List) {
                array->append(take<Value>());
            } else {
                const auto key = take<Value>();
                array->add(key.is_int() ? Key(key.as_int()) : Key::name(key.as_string()), take<Value>());
            }
        }
        return array;
    }

    const char* next_;
    String& path_;
};

}  // namespace

Unit unpack(const char* bytes, String& path) {
    Unit unit;
    Unpacker(bytes, path)(unit);
    return unit;
}

void unpack_body(Function& function) {
    PackedBody& packed = *function.packed;
    // It stays packed if the memory limit cuts this short.
    if (!packed.unpacked)
        packed.unpacked = &Unpacker(packed.bytes, *function.origin.file).take_body(function.body->frame_slots);
    function.body = packed.unpacked;
    function.packed = nullptr;
}

}  // namespace tusk::vm::cache
