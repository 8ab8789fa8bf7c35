// GMP numbers from and to text, bytes and the serialize format.
#include "ext/gmp/object.h"
// The stub's header needs the native type.
#include "ext/gmp/conversion.stub.h"
#include "ext/gmp/legacy_format.h"
#include "ext/standard/serialize/unserializer.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

BigInt read_number(const Value& value, int64_t base) {
    if (base != 0 && (base < 2 || base > 62)) throw_argument_value_error(2, "must be 0 or between 2 and 62");
    if (value.is_int()) return BigInt(value.as_int());
    std::optional<BigInt> number = parse_big_int(value.as_string(), static_cast<int>(base));
    if (!number) throw_argument_value_error(1, "is not an integer string");
    return *std::move(number);
}

/// How words are laid out, in the terms of `mpz_import`.
struct Layout {
    enum Flag : uint8_t { kMostFirst = 1, kLeastFirst = 2, kLittleEndian = 4, kBigEndian = 8, kNativeEndian = 16 };

    Layout(int64_t word_size, int64_t flags)
        : size(static_cast<size_t>(word_size)),
          order(flags & kLeastFirst ? -1 : 1),
          endian(flags & kLittleEndian ? -1 : (flags & kBigEndian) != 0) {
        if (word_size < 1) throw_argument_value_error(2, "must be greater than or equal to 1");
        if ((flags & kMostFirst) && (flags & kLeastFirst))
            throw_argument_value_error(3, "cannot use multiple word order options");
        if (std::popcount(static_cast<uint64_t>(flags & (kLittleEndian | kBigEndian | kNativeEndian))) > 1)
            throw_argument_value_error(3, "cannot use multiple endian options");
    }

    size_t size;
    int order;
    int endian;
};

/// Either may be null, if it is missing.
void restore(GmpObject& self, const Value* digits, int base, const Value* saved) {
    std::optional<BigInt> number =
        digits && digits->deref().is_string() ? parse_big_int(digits->deref().as_string(), base) : std::nullopt;
    if (!number) throw_exception("Exception", "Could not unserialize number");
    self.number = *std::move(number);
    if (!saved) return;
    const Value properties = saved->deref();
    if (!properties.is_array()) throw_exception("Exception", "Could not unserialize properties");
    for (const auto [key, value] : properties.as_array()) {
        const Str name = to_string(key.to_value());
        // Only the newer format, in base 16, has the deprecation of dynamic properties.
        if (base == 16) {
            write_property(self, *name, value.deref(), nullptr);
        } else {
            self.mutable_dynamic_properties().set(Key::name(*name), value.deref());
        }
    }
}

}  // namespace

void unserialize_legacy_gmp(Object& object, std::string_view payload) {
    const Ref<GmpObject> self = object.as<GmpObject>();
    Unserializer unserializer(payload);
    const Value* digits = unserializer.read();
    const Value* properties = digits ? unserializer.read() : nullptr;
    const Value broken;
    restore(*self, digits, 10, properties ? properties : &broken);
    unserializer.finish();
}

static Value constant_GMP_VERSION() {
    return Value::string(
        fmt::format("{}.{}.{}", __GNU_MP_VERSION, __GNU_MP_VERSION_MINOR, __GNU_MP_VERSION_PATCHLEVEL));
}

static Value php_gmp_init(const Value& value, int64_t base) { return GmpObject::make(read_number(value, base)); }

static Value php_gmp_import(String& data, int64_t word_size, int64_t flags) {
    const Layout layout(word_size, flags);
    if (data.size() % layout.size != 0) throw_argument_value_error(1, "must be a multiple of argument #2 ($word_size)");
    BigInt number;
    mpz_import(number, data.size() / layout.size, layout.order, layout.size, layout.endian, 0, data.data());
    return GmpObject::make(std::move(number));
}

static Str php_gmp_export(const Value& value, int64_t word_size, int64_t flags) {
    const Layout layout(word_size, flags);
    const GmpOperand number(value, 1);
    if (number->sign() == 0) return String::empty();
    if (layout.size > SIZE_MAX / 16) throw_argument_value_error(2, "is too large for argument #1 ($num)");
    const size_t words = (number->bit_count() - 1) / (layout.size * 8) + 1;
    Str bytes = String::allocate(words * layout.size);
    mpz_export(bytes->data(), nullptr, layout.order, layout.size, layout.endian, 0, number);
    return bytes;
}

static int64_t php_gmp_intval(const Value& value) { return mpz_get_si(GmpOperand(value, 1)); }

static Str php_gmp_strval(const Value& value, int64_t base) {
    const GmpOperand number(value, 1);
    if (base < -36 || base > 62 || (base > -2 && base < 2))
        throw_argument_value_error(2, "must be between 2 and 62, or -2 and -36");
    return number->to_string(static_cast<int>(base));
}

static void GMP___construct(GmpObject& self, const Value& value, int64_t base) {
    self.number = read_number(value, base);
}

static Arr GMP___serialize(GmpObject& self) {
    Arr data = Array::list({self.number.to_string(16)});
    if (Arr properties = stored_properties(self); !properties->is_empty()) data->append(with_array_keys(*properties));
    return data;
}

static void GMP___unserialize(GmpObject& self, const Array& data) { restore(self, data.find(0), 16, data.find(1)); }

}  // namespace tusk::ext
