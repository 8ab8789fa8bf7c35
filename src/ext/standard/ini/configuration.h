#pragma once

#include <string>
#include <vector>

#include "runtime/array.h"
#include "runtime/extension_state.h"

namespace tusk::ext {

/// What php.ini, the scanned files and `-d` have said, whether or not it names a setting.
struct Configuration : LastingState {
    void end_request() override { values = values->make_immortal(); }

    Arr values = Array::make_map(8);
    /// Each `extension` and `zend_extension` line.
    std::vector<std::string> extensions;

    // Each is empty if there is none.
    std::string loaded_file;
    std::string scanned_folders;
    /// As `php_ini_scanned_files` lists them.
    std::string scanned_files;
};

}  // namespace tusk::ext
