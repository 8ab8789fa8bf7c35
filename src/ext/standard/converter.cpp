#include "ext/standard/converter.h"

#include <cerrno>

#include "runtime/errors.h"

namespace tusk::ext {

/// Room for the longest character or shift sequence.
static constexpr size_t kSlack = 32;

Converter::Converter(const char* from, const char* to) : Converter(from, to, std::nothrow) {
    if (!is_open()) throw_error("This system cannot convert from {} to {}", from, to);
}

Converter::~Converter() {
    if (is_open()) iconv_close(descriptor_);
}

std::string_view Converter::convert(std::string_view text, StringBuilder& out) {
    char* in = const_cast<char*>(text.data());
    size_t in_left = text.size();
    stop_reason_ = 0;
    while (in_left > 0) {
        const size_t room = in_left + kSlack;
        char* next = out.reserve(room);
        size_t out_left = room;
        const bool stopped = iconv(descriptor_, &in, &in_left, &next, &out_left) == SIZE_MAX && errno != E2BIG;
        if (stopped) stop_reason_ = errno;
        out.commit(room - out_left);
        if (stopped) break;
    }
    return {in, in_left};
}

void Converter::finish(StringBuilder& out) {
    char* next = out.reserve(kSlack);
    size_t out_left = kSlack;
    iconv(descriptor_, nullptr, nullptr, &next, &out_left);
    out.commit(kSlack - out_left);
}

}  // namespace tusk::ext
