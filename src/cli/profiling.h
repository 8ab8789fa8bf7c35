// `--profile`. Both say what is wrong, and give false, if the file cannot be written.
#pragma once

#include <string>

namespace tusk::cli {

bool start_profile(const std::string& path);
bool finish_profile(const std::string& path, std::string_view title);

}  // namespace tusk::cli
