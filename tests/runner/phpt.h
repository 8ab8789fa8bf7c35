// The .phpt test format: a script and its expected output, in sections headed `--NAME--`.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::runner {

using Sections = std::map<std::string, std::string>;

/// Throws std::runtime_error for an unknown section, or unless there is a script and one expectation.
Sections parse_sections(std::string_view text);

/// Splits an ARGS section at whitespace outside single and double quotes.
std::vector<std::string> split_arguments(std::string_view text);

/// Turns CRLF into LF and trims both ends, as is done to all output before comparing.
std::string normalise(std::string_view text);

/// Matches the whole of `text` against an EXPECTF section, with its `%d`, `%s` and other placeholders.
bool matches_format(std::string_view format, std::string_view text);

}  // namespace tusk::runner
