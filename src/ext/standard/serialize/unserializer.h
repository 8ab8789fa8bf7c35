// Reading values back. A back-reference names the place of an earlier value, so places must neither move nor go while
// a session lasts: containers are made at their full size, an overwritten value is kept, and before PHP code can reach
// what has been read, every container is pinned.
#pragma once

#include <forward_list>
#include <map>

#include "ext/standard/serialize/class_plan.h"
#include "ext/standard/serialize/name_cache.h"
#include "ext/standard/serialize/shared_session.h"
#include "tusk/serial/reader.h"

namespace tusk::ext {

/// Reads values as unserialize() does. All that it reads shares one numbering, as does a `Serializable::unserialize`
/// that it calls.
class Unserializer {
public:
    explicit Unserializer(std::string_view input);
    Unserializer(const Unserializer&) = delete;
    Unserializer& operator=(const Unserializer&) = delete;
    ~Unserializer();

    /// `names` has lower-case names as keys; null allows all.
    void allow_classes(Arr names) { session_.limits.allowed_classes = std::move(names); }
    /// 0 for no limit.
    void limit_depth(int64_t depth);

    /// The place of the next value, which a later one may turn into a reference. Null if the data is broken, at
    /// `reader().offset()`.
    Value* read();
    /// For text between values.
    serial::Reader& reader() { return reader_; }
    /// Calls `__wakeup` and `__unserialize`, unless the call that this one is nested in will.
    void finish();
    bool is_nested() const { return !share_.is_only(); }
    bool may_link() const { return may_link_; }

private:
    struct Place {
        // Built where it goes: a copy of a fresh one would stall on its two stores.
        explicit Place(Value* place) : value(place) {}

        Value* value;
        /// The property that it is, if that has a type.
        const Property* typed = nullptr;
    };
    /// A method to call at the end. Without one, `value` is only kept until then.
    struct Delayed {
        Value value;
        Function* method = nullptr;
        Value data = Value::undefined();
    };
    struct Limits {
        Arr allowed_classes;
        int64_t max_depth = 0;
        int64_t depth = 0;
    };
    struct Shape;
    /// The shape that was first met in some position, and the latest other one.
    using Guesses = std::array<Shape*, 2>;
    /// Stands for where a value is: the key, property or class that it belongs to.
    using Site = const void*;
    /// The string keys that an array has had so far. Those of the next array are mostly the same, and then need no
    /// parsing.
    struct Shape {
        KeyTable* keys = nullptr;
        uint32_t size = 0;
        Encoded last_key;
        /// The shapes with one more key.
        Guesses next{};
    };
    struct Session {
        void pin_containers();
        void reset() noexcept;
        /// Reads the ini settings again if they have changed.
        void configure();

        uint32_t users = 0;
        Limits limits;
        /// By number, less one.
        std::vector<Place> places;
        size_t pinned_places = 0;
        std::vector<Value> pins;
        std::vector<Delayed> delayed;
        Value first_root = Value::undefined();
        std::forward_list<Value> other_roots;

        // These last from one call to the next.
        ClassPlans plans;
        NameCache<const ClassPlan*> classes;
        NameCache<Object*> enum_cases;
        NameCache<String*> keys;
        std::map<std::pair<const KeyTable*, uint32_t>, Shape> shapes;
        /// By site: the shapes of first keys.
        std::array<Guesses, 256> first_shapes{};
        size_t interned_keys = 0;
        uint32_t ini_version = 0;
        int64_t default_max_depth = 0;
        /// From `tusk.unserialize_allowed_classes`; null allows all.
        Arr permitted_classes;
    };

    // unserializer.cpp
    bool read_value(Value& place, Site site);
    bool read_common(serial::Reader& in, Value& place, Site site);
    bool read_other(Value& place);
    static bool skip(serial::Reader& in, const Encoded& tokens) {
        if (!tokens.is_prefix_of(in.rest())) return false;
        in.seek(in.offset() + tokens.size());
        return true;
    }
    /// Hot loops keep a copy of the reader in registers. This lends its position to `read`, which uses `reader_`.
    template <class Read>
    [[gnu::always_inline]] auto out_of_line(serial::Reader& in, Read read) {
        reader_.seek(in.offset());
        const auto result = read();
        in.seek(reader_.offset());
        return result;
    }
    void number(Value& place) {
        if (may_link_) session_.places.emplace_back(&place);
    }
    bool read_link(Value& place, const serial::Token& token);
    bool read_array(Value& place, size_t count, Site site);
    bool read_pairs(Value& place, size_t count, Site site);
    bool read_record(serial::Reader& in, Array& array, size_t& count, Site site);
    Shape* read_shape(serial::Reader& in, Guesses& guesses, Shape* parent);
    Shape* read_new_shape(Shape* parent);
    bool read_key(Key& key, Str& owner);
    bool read_property_name(Str& name);
    Key intern_key(std::string_view text, Str& owner);
    bool descend();
    bool fail();
    bool fail_at(size_t offset);
    void vacate(Value& place);

    // unserialize_objects.cpp
    bool read_object(Value& place, serial::Token& token, size_t start);
    bool read_custom(Value& place, serial::Token& token, const ClassPlan* plan);
    bool read_enum(Value& place, std::string_view name, size_t start);
    bool read_properties(Object& object, const ClassPlan& plan, size_t count);
    bool read_declared(Object& object, const Property& property);
    bool read_named(Object& object, Array*& dynamic, size_t remaining);
    bool is_allowed(std::string_view class_name) const;
    const ClassPlan* load_plan(std::string_view class_name);

    Sessions<Session>::Share share_;
    Session& session_ = *share_;
    Limits outer_limits_ = session_.limits;
    serial::Reader reader_;
    /// False if nothing can refer back to a value, so that places need not be kept.
    bool may_link_;
};

}  // namespace tusk::ext
