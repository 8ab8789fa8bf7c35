#include <cfloat>
#include <cmath>

#include "ext/random/engine_object.h"
#include "ext/random/randomizer.stub.h"
#include "runtime/errors.h"
#include "runtime/members.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

/// The bits of a Randomizer's engine, builtin or written in PHP.
class EngineBits final : BitSource {
public:
    explicit EngineBits(Object& randomizer)
        : engine_(randomizer.slot(0).is_object() ? randomizer.slot(0).as_object()
                                                 : read_property(randomizer, intern("engine"), nullptr).as_object()) {}

    BitSource* operator->() {
        return engine_->cls().is(ClassFlag::Builtin) ? &engine_->as<EngineObject>().source() : this;
    }

private:
    RandomBits generate() override {
        const Value result = call_method(*engine_, "generate");
        const std::string_view bytes = result.as_string().view().substr(0, sizeof(uint64_t));
        if (bytes.empty())
            throw_exception("Random\\BrokenRandomEngineError", "A random engine must return a non-empty string");
        RandomBits bits{0, bytes.size()};
        std::memcpy(&bits.value, bytes.data(), bytes.size());
        return bits;
    }

    Ref<Object> engine_;
};

/// Equally spaced floats that cover an interval, counted from its end of greater size (Goualard's gamma section).
class FloatGrid {
public:
    FloatGrid(double min, double max)
        : min_(min),
          max_(max),
          from_max_(std::fabs(min) <= std::fabs(max)),
          gap_(from_max_ ? max - std::nextafter(max, -DBL_MAX) : std::nextafter(min, DBL_MAX) - min) {
        const double span = max / gap_ - min / gap_;
        const double error = from_max_ ? -min / gap_ - (span - max / gap_) : max / gap_ - (span + min / gap_);
        steps_ = min == max ? 0 : static_cast<uint64_t>(std::ceil(span)) + (span == std::ceil(span) && error > 0);
    }

    /// Nothing if the interval holds no float.
    std::optional<double> draw(EngineBits& bits, bool excludes_min, bool excludes_max) const {
        const uint64_t excluded = excludes_min + excludes_max;
        if (steps_ < excluded) return {};
        const uint64_t step = bits->wide_up_to(steps_ - excluded) + (from_max_ ? excludes_max : excludes_min);
        if (step == steps_) return from_max_ ? min_ : max_;
        // In quarters, so that nothing overflows.
        const double gap = from_max_ ? -gap_ : gap_;
        return 4 * ((from_max_ ? max_ : min_) / 4 + static_cast<double>(step >> 2) * gap) +
               static_cast<double>(step & 3) * gap;
    }

private:
    double min_;
    double max_;
    bool from_max_;
    double gap_;
    uint64_t steps_ = 0;
};

}  // namespace

static void Random_Randomizer___construct(Object& self, Object* engine) {
    const Ref<Object> chosen = engine ? Ref<Object>(engine) : Object::make(builtin_class("Random\\Engine\\Secure"));
    write_property(self, intern("engine"), chosen, &self.cls());
}

static int64_t Random_Randomizer_nextInt(Object& self) {
    return static_cast<int64_t>(EngineBits(self)->generate().value >> 1);
}

static double Random_Randomizer_nextFloat(Object& self) { return EngineBits(self)->fraction(); }

static double Random_Randomizer_getFloat(Object& self, double min, double max, Object& boundary) {
    if (!std::isfinite(min) || !std::isfinite(max))
        throw_argument_value_error(std::isfinite(min) ? 2 : 1, "must be finite");
    const bool excludes_min = enum_case_name(boundary).view().starts_with("Open");
    const bool excludes_max = enum_case_name(boundary).view().ends_with("Open");
    const bool is_closed = !excludes_min && !excludes_max;
    if (max < min || (max == min && !is_closed)) {
        throw_argument_value_error(2, "must be greater than {}argument #1 ($min)", is_closed ? "or equal to " : "");
    }
    EngineBits bits(self);
    if (const std::optional<double> number = FloatGrid(min, max).draw(bits, excludes_min, excludes_max)) return *number;
    throw_value_error(
        "The given interval is empty, there are no floats between argument #1 ($min) and argument #2 ($max)");
}

static int64_t Random_Randomizer_getInt(Object& self, int64_t min, int64_t max) {
    require_ordered_range(min, max);
    return EngineBits(self)->between(min, max);
}

static Str Random_Randomizer_getBytes(Object& self, int64_t length) {
    if (length < 1) throw_argument_value_error(1, "must be greater than 0");
    EngineBits source(self);
    Str bytes = String::allocate(length);
    for (size_t done = 0; done < bytes->size();) {
        const RandomBits bits = source->generate();
        std::memcpy(bytes->data() + done, &bits.value, std::min(bits.size, bytes->size() - done));
        done += bits.size;
    }
    return bytes;
}

static Str Random_Randomizer_getBytesFromString(Object& self, String& string, int64_t length) {
    if (string.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (length < 1) throw_argument_value_error(2, "must be greater than 0");
    EngineBits source(self);
    const size_t mask = std::bit_ceil(string.size()) - 1;
    RandomBits unused{0, 0};
    // Where one byte can select a character, each byte of the engine's result is used.
    const auto next_index = [&] {
        if (mask > UINT8_MAX) return source->up_to(string.size() - 1);
        for (RetryLimit limit;; limit.fail()) {
            if (unused.size == 0) unused = source->generate();
            const uint64_t index = unused.value & mask;
            unused = {unused.value >> 8, unused.size - 1};
            if (index < string.size()) return index;
        }
    };
    Str bytes = String::allocate(length);
    for (char& byte : std::span(bytes->data(), bytes->size())) byte = string[next_index()];
    return bytes;
}

static Arr Random_Randomizer_shuffleArray(Object& self, const Array& array) {
    return EngineBits(self)->shuffled(array);
}

static Str Random_Randomizer_shuffleBytes(Object& self, String& bytes) {
    return EngineBits(self)->shuffled(bytes.view());
}

static Arr Random_Randomizer_pickArrayKeys(Object& self, const Array& array, int64_t num) {
    return EngineBits(self)->pick_keys(array, num);
}

static Arr Random_Randomizer___serialize(Object& self) { return Array::list({stored_properties(self)}); }

static void Random_Randomizer___unserialize(Object& self, const Array& data) {
    const Value* members = data.size() == 1 ? data.find(0) : nullptr;
    const Value* engine = members && members->is_array() && members->as_array().size() == 1
                              ? members->as_array().find_name("engine")
                              : nullptr;
    if (!engine || !engine->is_object() || !engine->as_object().instance_of("Random\\Engine"))
        throw_invalid_serialization(self);
    Random_Randomizer___construct(self, &engine->as_object());
}

}  // namespace tusk::ext
