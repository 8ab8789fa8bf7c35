#pragma once

#include <string>
#include <vector>

#include "runtime/extension_state.h"

namespace tusk::ext::web {

/// The status and headers that the script has asked for.
class Response : public ExtensionState {
public:
    /// 0 on the command line until one is set.
    int64_t status();
    /// A change drops the status line.
    void set_status(int64_t status);
    /// `line` is like "HTTP/1.1 404 Not Found".
    void set_status_line(std::string_view line);
    /// What follows the protocol in that line; empty without one. It is sent in place of the status.
    std::string_view status_line() const { return status_line_; }
    /// Changes what `status` gives, and leaves the line.
    void set_ignored_status(int64_t status) { status_ = status; }

    void add(std::string_view line, bool replaces);
    /// Removes the lines that start so, in any case.
    void remove(std::string_view prefix);
    const std::vector<std::string>& headers() const { return headers_; }
    /// As the script has given it, or empty.
    std::string_view content_type() const { return content_type_; }

    /// Adds the Content-Type of the settings, unless there has been one.
    void add_default_type();
    /// Settles the status and headers, since they are about to be sent.
    void seal();

private:
    std::string with_charset(std::string_view line);

    std::vector<std::string> headers_;
    std::string status_line_;
    std::string content_type_;
    int64_t status_ = 0;
    bool has_type_ = false;
    bool is_sealed_ = false;
};

inline Response& response() { return state<Response>(); }

}  // namespace tusk::ext::web
