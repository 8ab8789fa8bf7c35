#include <algorithm>
#include <bit>
#include <cstring>

#include "base/scoped_value.h"
#include "runtime/array.h"
#include "vm/cache/fields.h"
#include "vm/cache/packing.h"

namespace tusk::vm::cache {
namespace {

class Packer {
public:
    explicit Packer(const String& path) : path_(path) {}

    std::optional<std::string> finish() { return is_too_deep_ ? std::nullopt : std::optional(std::move(bytes_)); }

    void operator()(const auto&... items) { (write(items), ...); }

    void bits(auto... flags) {
        unsigned set = 0;
        ((set = set << 1 | flags), ...);
        number(set);
    }

    void body_of(const Function& function) {
        const Body* body = function.body;
        if (!body) return write(BodyMark::None);
        // Closures and Reflection look at captures and static variables without calling the function.
        const bool can_wait =
            !function.is(FunctionFlag::Script) && body->captures.empty() && body->static_variables.empty();
        (*this)(can_wait ? BodyMark::Deferred : BodyMark::Immediate, body->frame_slots);
        if (!can_wait) return write(*body);
        uint32_t size = 0;
        const size_t start = bytes_.append(sizeof size, '\0').size();
        write(*body);
        size = static_cast<uint32_t>(bytes_.size() - start);
        std::memcpy(&bytes_[start - sizeof size], &size, sizeof size);
    }

    /// A hoisted class is also among the script's, which declares it if hoisting cannot.
    void hoisted_of(const Unit& unit) {
        const std::vector<ClassDecl*>& classes = unit.script->body->classes;
        auto found = classes.begin();
        number(unit.hoisted.size());
        for (const auto& [function, cls, symbol] : unit.hoisted) {
            write(function);
            if (function) continue;
            found = std::find(found, classes.end(), cls);
            write(found - classes.begin());
        }
    }

private:
    static constexpr int kDeepest = 64;

    void number(uint64_t value) {
        for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
        bytes_ += static_cast<char>(value);
    }

    template <class T>
    void write(const T& item) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            number(static_cast<uint64_t>(item));
        } else {
            fields(*this, const_cast<T&>(item));
        }
    }

    template <class Flag>
    void write(const Flags<Flag>& flags) {
        number(std::bit_cast<std::underlying_type_t<Flag>>(flags));
    }

    template <class T>
    void write(const std::vector<T>& items) {
        number(items.size());
        for (const T& item : items) write(item);
    }

    void write(const Operand& operand) { number(uint64_t{operand.index} << 3 | static_cast<uint64_t>(operand.kind)); }

    void write(const std::string& text) { write(std::string_view(text)); }

    void write(const std::string_view& text) {
        number(text.size());
        bytes_ += text;
    }

    void write(String* const& text) {
        if (!text || text == &path_) return write(text ? StringMark::Path : StringMark::Null);
        write(*text);
    }

    void write(const String& text) {
        number(text.size() + static_cast<size_t>(StringMark::Text));
        bytes_ += text.view();
    }

    /// A function or a class.
    template <class Declaration>
    void write(Declaration* const& declaration) {
        write(declaration != nullptr);
        if (declaration) write_nested(*declaration);
    }

    void write(const Value& value) {
        write(value.type());
        if (value.is_int()) write(value.as_int());
        if (value.is_float()) write(std::bit_cast<uint64_t>(value.as_float()));
        if (value.is_string()) write(value.as_string());
        if (value.is_array()) write_nested(value.as_array());
    }

    void write(const Array& array) {
        const bool is_list = array.is_dense_list();
        write(is_list ? ArrayMark::List : array.is_list() ? ArrayMark::MapOfSequentialKeys : ArrayMark::Keyed);
        number(array.size());
        for (const auto [key, value] : array) {
            if (!is_list) write(key.is_int() ? Value(key.as_int()) : Value(key.as_string()));
            write(value);
        }
    }

    void write_nested(const auto& item) {
        const ScopedValue deeper(depth_, depth_ + 1);
        is_too_deep_ |= depth_ > kDeepest;
        if (!is_too_deep_) write(item);
    }

    const String& path_;
    std::string bytes_;
    int depth_ = 0;
    bool is_too_deep_ = false;
};

}  // namespace

std::optional<std::string> pack(const Unit& unit, const String& path) {
    Packer packer(path);
    packer(unit);
    return packer.finish();
}

}  // namespace tusk::vm::cache
