// The classes in Random\Engine.
#include "ext/random/engine_object.h"
#include "ext/random/generators.h"
#include "ext/random/system_random.h"
#include "ext/standard/bytes.h"
#include "runtime/errors.h"

namespace tusk::ext {

template <class Generator>
struct EngineOf : EngineObject {
    BitSource& source() override { return generator; }
    void copy_from(NativeObject& original) override { generator = original.as<EngineOf>().generator; }

    Generator generator;
};

using Mt19937Object = EngineOf<MersenneTwister>;
using PcgObject = EngineOf<Pcg>;
using XoshiroObject = EngineOf<Xoshiro>;
using SecureObject = EngineOf<SecureSource>;

}  // namespace tusk::ext

#include "ext/random/engines.stub.h"

namespace tusk::ext {

void throw_invalid_serialization(const Object& object) {
    throw_exception("Exception", "Invalid serialization data for {} object", *object.cls().name);
}

static Str generate_bytes(EngineObject& engine) {
    const RandomBits bits = engine.source().generate();
    return String::make({reinterpret_cast<const char*>(&bits.value), bits.size});
}

/// Each word as the hexadecimal of its bytes, lowest first.
static Arr words_as_hex(const auto& words) {
    Arr list = Array::make(words.size());
    for (const auto& word : words) list->fill(to_hex({reinterpret_cast<const char*>(&word), sizeof(word)}));
    return list;
}

static Arr twister_state(const MersenneTwister& twister) {
    Arr list = words_as_hex(twister.words);
    list->append(twister.used);
    list->append(int{twister.is_legacy});
    return list;
}

static Arr serialized(Arr state) { return Array::list({Array::empty(), std::move(state)}); }

static Arr debug_info(Arr state) {
    Arr info = Array::make();
    info->set_name("__states", std::move(state));
    return info;
}

/// Reads `words` back from what `serialized` gave, and returns the state, which has `extra` elements after them.
template <class Words>
static const Array& restore_words(const Object& engine, Words& words, const Array& data, size_t extra = 0) {
    const Value* properties = data.find(0);
    const Value* state = data.find(1);
    if (data.size() != 2 || !properties || !properties->is_array() || !properties->as_array().is_empty() || !state ||
        !state->is_array() || state->as_array().size() != words.size() + extra) {
        throw_invalid_serialization(engine);
    }
    Words restored{};
    for (int64_t i = 0; i < std::ssize(words); ++i) {
        const Value* digits = state->as_array().find(i);
        const Str bytes = digits && digits->is_string() ? from_hex(digits->as_string()) : nullptr;
        if (!bytes || bytes->size() != sizeof(words[i])) throw_invalid_serialization(engine);
        std::memcpy(&restored[i], bytes->data(), bytes->size());
    }
    words = restored;
    return state->as_array();
}

/// A seed of the state's own size: the given string, or unpredictable.
template <class Words>
static Words full_seed(const Value& seed) {
    if (seed.is_null()) return system_random<Words>();
    if (seed.as_string().size() != sizeof(Words)) {
        throw_argument_value_error(1, "must be a {} byte ({} bit) string", sizeof(Words), 8 * sizeof(Words));
    }
    Words words;
    std::memcpy(words.data(), seed.as_string().data(), sizeof(Words));
    return words;
}

static void Random_Engine_Mt19937___construct(Mt19937Object& self, std::optional<int64_t> seed, int64_t mode) {
    if (mode != 0 && mode != 1) throw_argument_value_error(2, "must be either MT_RAND_MT19937 or MT_RAND_PHP");
    self.generator.seed(seed, mode == 1);
}

static Str Random_Engine_Mt19937_generate(Mt19937Object& self) { return generate_bytes(self); }
static Arr Random_Engine_Mt19937___serialize(Mt19937Object& self) { return serialized(twister_state(self.generator)); }
static Arr Random_Engine_Mt19937___debugInfo(Mt19937Object& self) { return debug_info(twister_state(self.generator)); }

static void Random_Engine_Mt19937___unserialize(Mt19937Object& self, const Array& data) {
    constexpr int64_t kWords = MersenneTwister::kWords;
    const Array& state = restore_words(self, self.generator.words, data, 2);
    const auto number_at = [&](int64_t index, int64_t max) {
        const Value* value = state.find(index);
        if (!value || !value->is_int() || value->as_int() < 0 || value->as_int() > max)
            throw_invalid_serialization(self);
        return value->as_int();
    };
    self.generator.used = number_at(kWords, kWords);
    self.generator.is_legacy = number_at(kWords + 1, 1) == 1;
}

static void Random_Engine_PcgOneseq128XslRr64___construct(PcgObject& self, const Value& seed) {
    if (seed.is_int()) return self.generator.seed(static_cast<uint64_t>(seed.as_int()));
    const auto [high, low] = full_seed<decltype(Pcg::words)>(seed);
    self.generator.seed(__uint128_t{high} << 64 | low);
}

static void Random_Engine_PcgOneseq128XslRr64_jump(PcgObject& self, int64_t advance) {
    if (advance < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    self.generator.jump(advance);
}

static Str Random_Engine_PcgOneseq128XslRr64_generate(PcgObject& self) { return generate_bytes(self); }

static Arr Random_Engine_PcgOneseq128XslRr64___serialize(PcgObject& self) {
    return serialized(words_as_hex(self.generator.words));
}

static Arr Random_Engine_PcgOneseq128XslRr64___debugInfo(PcgObject& self) {
    return debug_info(words_as_hex(self.generator.words));
}

static void Random_Engine_PcgOneseq128XslRr64___unserialize(PcgObject& self, const Array& data) {
    restore_words(self, self.generator.words, data);
}

static void Random_Engine_Xoshiro256StarStar___construct(XoshiroObject& self, const Value& seed) {
    if (seed.is_int()) return self.generator.seed(seed.as_int());
    const auto words = full_seed<Xoshiro::Words>(seed);
    if (words == Xoshiro::Words{}) throw_argument_value_error(1, "must not consist entirely of NUL bytes");
    self.generator.words = words;
}

static void Random_Engine_Xoshiro256StarStar_jump(XoshiroObject& self) { self.generator.jump(); }
static void Random_Engine_Xoshiro256StarStar_jumpLong(XoshiroObject& self) { self.generator.jump_long(); }
static Str Random_Engine_Xoshiro256StarStar_generate(XoshiroObject& self) { return generate_bytes(self); }

static Arr Random_Engine_Xoshiro256StarStar___serialize(XoshiroObject& self) {
    return serialized(words_as_hex(self.generator.words));
}

static Arr Random_Engine_Xoshiro256StarStar___debugInfo(XoshiroObject& self) {
    return debug_info(words_as_hex(self.generator.words));
}

static void Random_Engine_Xoshiro256StarStar___unserialize(XoshiroObject& self, const Array& data) {
    restore_words(self, self.generator.words, data);
    if (self.generator.words == Xoshiro::Words{}) throw_invalid_serialization(self);
}

static Str Random_Engine_Secure_generate(SecureObject& self) { return generate_bytes(self); }

}  // namespace tusk::ext
