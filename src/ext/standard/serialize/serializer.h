#pragma once

#include <unordered_map>

#include "ext/standard/serialize/class_plan.h"
#include "ext/standard/serialize/shared_session.h"
#include "tusk/serial/writer.h"

namespace tusk::ext {

/// Writes values as serialize() does. All that it writes shares one numbering, as does a `Serializable::serialize`
/// that it calls.
class Serializer {
public:
    /// A reference is written as one.
    void write(const Value& value);
    /// For text between values.
    StringBuilder& output() { return output_; }
    Str finish() { return output_.finish(); }

private:
    /// What has been written, and under which number. It is held, so that no id or address is used again.
    struct Session {
        /// For an object that was written as null.
        static constexpr uint64_t kNull = UINT64_MAX;

        uint64_t& number_of(Object& object);
        void reset() noexcept;

        uint32_t users = 0;
        uint64_t count = 0;
        /// By id; 0 if not seen.
        std::vector<uint64_t> object_numbers;
        std::vector<Object*> objects;
        std::unordered_map<Reference*, uint64_t> reference_numbers;
        ClassPlans plans;
    };

    void write_value(const Value& value);
    void write_other(const Value& value);
    void write_string(const String& string);
    void write_reference(Reference& reference);
    void write_array(const Array& array);
    void write_pairs(const Array& pairs);
    void write_object(Object& object, bool by_reference);
    void write_properties(Object& object, const ClassPlan& plan);
    void write_as_object(std::string_view class_name, const Array& properties);
    void write_magic(Object& object, const ClassPlan& plan);
    void write_custom(Object& object);
    void write_asleep(Object& object, const ClassPlan& plan);
    void write_incomplete(Object& object);

    Sessions<Session>::Share share_;
    Session& session_ = *share_;
    StringBuilder output_;
    serial::Writer<StringBuilder> writer_{output_};
};

}  // namespace tusk::ext
