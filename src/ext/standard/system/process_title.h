#pragma once

#include <span>

namespace tusk::ext {

/// Lets `cli_set_process_title` overwrite the words that `main` was given, which is what `ps` shows.
void offer_title_space(std::span<char*> words);

}  // namespace tusk::ext
