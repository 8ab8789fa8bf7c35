#include <memory>

#include "tusk/serial/tools.h"
#include "tusk/serial_c.h"

namespace serial = tusk::serial;

struct tusk_serial_result {
    std::string output;
    std::string notes;
    std::string error;
    size_t error_offset = serial::Error::kNoOffset;
};

namespace {

/// Runs an operation that gives a Rewritten. No exception may reach a C caller.
template <class Operation>
tusk_serial_result* run(unsigned flags, Operation operation) noexcept try {
    auto result = std::make_unique<tusk_serial_result>();
    try {
        const bool is_session = (flags & TUSK_SERIAL_SESSION) != 0;
        serial::Rewritten rewritten =
            operation({.format = is_session ? serial::Format::Session : serial::Format::Value});
        result->output = std::move(rewritten.bytes);
        for (const serial::Note& note : rewritten.notes) {
            result->notes += "offset " + std::to_string(note.offset) + ": " + note.message + "\n";
        }
    } catch (const serial::Error& error) {
        result->error = error.what();
        result->error_offset = error.offset();
    }
    return result.release();
} catch (const std::exception&) {
    return nullptr;
}

}  // namespace

tusk_serial_result* tusk_serial_check(const char* data, size_t size, unsigned flags) {
    return run(flags, [=](const serial::Options& options) {
        serial::check({data, size}, options);
        return serial::Rewritten{};
    });
}

tusk_serial_result* tusk_serial_to_json(const char* data, size_t size, unsigned flags) {
    return run(flags, [=](const serial::Options& options) {
        return serial::Rewritten{serial::to_json({data, size}, options), {}};
    });
}

tusk_serial_result* tusk_serial_from_json(const char* json, size_t size, unsigned flags) {
    return run(flags, [=](const serial::Options& options) {
        return serial::Rewritten{serial::from_json({json, size}, options), {}};
    });
}

tusk_serial_result* tusk_serial_repair(const char* data, size_t size, unsigned flags) {
    return run(flags, [=](const serial::Options& options) { return serial::repair({data, size}, options); });
}

tusk_serial_result* tusk_serial_replace(const char* data, size_t size, unsigned flags, const char* old_text,
                                        size_t old_size, const char* new_text, size_t new_size) {
    return run(flags, [=](const serial::Options& options) {
        return serial::replace({data, size}, {{old_text, old_size}, {new_text, new_size}}, options);
    });
}

const char* tusk_serial_error(const tusk_serial_result* result) {
    return result->error.empty() ? nullptr : result->error.c_str();
}

size_t tusk_serial_error_offset(const tusk_serial_result* result) { return result->error_offset; }

const char* tusk_serial_output(const tusk_serial_result* result, size_t* size) {
    *size = result->output.size();
    return result->output.c_str();
}

const char* tusk_serial_notes(const tusk_serial_result* result) { return result->notes.c_str(); }

void tusk_serial_free(tusk_serial_result* result) { delete result; }
