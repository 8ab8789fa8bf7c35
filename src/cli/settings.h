#pragma once

namespace tusk::cli {

/// Puts `ext::Configuration` into effect, with PHP's start-up warnings. False if it forbids running.
bool apply_settings();

}  // namespace tusk::cli
