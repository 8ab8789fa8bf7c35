#pragma once

#include <string>

#include "runtime/value.h"

namespace tusk::ext {

struct Mail {
    /// The text of the `$additional_headers` of `mail`: a string or an array.
    static std::string headers_from(const Value& argument);
    /// Between headers, by the ini settings.
    static std::string_view line_ending();

    /// Gives it to `sendmail_path`. False if that refuses it.
    bool send() const;

    std::string_view to;
    std::string_view subject;
    std::string_view body;
    std::string_view headers;
    /// For the command line, not yet escaped.
    std::string_view parameters;
};

}  // namespace tusk::ext
