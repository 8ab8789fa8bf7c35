#pragma once

#include <map>
#include <string>
#include <vector>

namespace tusk::inspect {

/// Milliseconds of CPU time for each stack, whose frames run from the outermost.
using Profile = std::map<std::vector<std::string>, uint64_t>;

/// One stack on each line, with semicolons between its frames, and then its time.
std::string folded_stacks(const Profile& profile);
/// An SVG picture.
std::string flame_graph(const Profile& profile, std::string_view title);

}  // namespace tusk::inspect
