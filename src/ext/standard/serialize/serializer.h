#pragma once

#include <unordered_map>

#include "ext/standard/serialize/class_plan.h"
#include "ext/standard/serialize/output_buffer.h"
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
    OutputBuffer& output() { return output_; }
    Str finish() { return output_.finish(); }

private:
    /// What has been written, and under which number. It is held, so that no id or address is used again.
    struct Session {
        /// For an object that was written as null.
        static constexpr uint64_t kNull = UINT64_MAX;

        uint64_t& number_of(Object& object);
        /// The tokens of the keys of an immortal table.
        const Encoded* keys_of(const KeyTable& table);
        std::span<const Encoded> encode_keys(const KeyTable& table);
        void reset() noexcept;

        uint32_t users = 0;
        uint64_t count = 0;
        /// By id; 0 if not seen.
        std::vector<uint64_t> object_numbers;
        std::vector<Object*> objects;
        std::unordered_map<Reference*, uint64_t> reference_numbers;

        // These last from one call to the next.
        ClassPlans plans;
        std::unordered_map<const KeyTable*, std::vector<Encoded>> encoded_keys;
        std::array<std::pair<const KeyTable*, std::span<const Encoded>>, 256> recent_keys{};
        Str spare_block;
    };

    void write_value(OutputBuffer::Cursor& cursor, const Value& value);
    void write_other(const Value& value);
    void write_reference(Reference& reference);
    void write_pairs(const Array& pairs);
    void write_record(const Encoded* key, std::span<const Value> values);
    void write_object(Object& object, bool by_reference);
    void write_properties(Object& object, const ClassPlan& plan);
    void write_as_object(std::string_view class_name, const Array& properties);
    void write_magic(Object& object, const ClassPlan& plan);
    void write_custom(Object& object);
    void write_asleep(Object& object, const ClassPlan& plan);
    void write_incomplete(Object& object);

    Sessions<Session>::Share share_;
    Session& session_ = *share_;
    OutputBuffer output_{session_.spare_block};
    serial::Writer<OutputBuffer> writer_{output_};
};

}  // namespace tusk::ext
