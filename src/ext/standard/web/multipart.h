// The syntax of multipart/form-data, as leniently as PHP reads it. It needs no engine.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tusk::ext::web {

struct Boundary {
    /// Finds it among the parameters of a Content-Type.
    static Boundary in(std::string_view content_type);

    std::string_view text;
    /// PHP's complaint, or empty.
    std::string_view error;
};

struct Part {
    std::optional<std::string> name;
    std::optional<std::string> file_name;
    /// Without its parameters.
    std::string content_type;
    /// Points into the body.
    std::string_view contents;
    /// False if the body ends before the next boundary.
    bool is_whole = false;
};

class MultipartReader {
public:
    MultipartReader(std::string_view body, std::string_view boundary);

    /// The next part that has a Content-Disposition; nothing at the end.
    std::optional<Part> next();

private:
    struct Headers {
        std::optional<std::string> disposition;
        std::optional<std::string> type;
    };

    std::optional<std::string_view> read_line();
    bool skip_to_boundary();
    Headers read_headers();
    void read_contents(Part& part);

    std::string_view rest_;
    /// A line feed, two hyphens and the boundary.
    std::string delimiter_;
};

}  // namespace tusk::ext::web
