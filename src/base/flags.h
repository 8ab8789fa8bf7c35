#pragma once

#include <type_traits>

namespace tusk {

/// A set of the single-bit values of an enum.
template <class Flag>
class Flags {
public:
    constexpr Flags() = default;
    template <class... More>
    constexpr Flags(Flag first, More... more) : bits_((bit(first) | ... | bit(more))) {}

    constexpr bool has(Flag flag) const { return bits_ & bit(flag); }
    constexpr bool has_any(Flags others) const { return bits_ & others.bits_; }
    constexpr void set(Flag flag, bool on = true) { bits_ = on ? bits_ | bit(flag) : bits_ & ~bit(flag); }
    constexpr void clear(Flag flag) { set(flag, false); }

private:
    using Bits = std::underlying_type_t<Flag>;

    static constexpr Bits bit(Flag flag) { return static_cast<Bits>(flag); }

    Bits bits_ = 0;
};

}  // namespace tusk
