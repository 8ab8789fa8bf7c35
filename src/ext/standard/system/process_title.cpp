#include "ext/standard/system/process_title.h"

#include <unistd.h>

#include <algorithm>

#include "ext/standard/system/process_title.stub.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

struct ProcessTitle : LastingState {
    std::span<char> space;
    size_t length = 0;
};

/// The environment's text follows the command line's; moving it to the heap makes room for a longer title.
void annex_environment(std::span<char>& space) {
    for (char** entry = environ; entry && *entry; ++entry) {
        if (*entry != space.data() + space.size()) continue;
        char* copy = strdup(*entry);
        if (!copy) return;
        space = {space.data(), space.size() + std::strlen(copy) + 1};
        *entry = copy;
    }
}

}  // namespace

void offer_title_space(std::span<char*> words) {
    if (!words.empty()) state<ProcessTitle>().space = {words.front(), words.back() + std::strlen(words.back()) + 1};
}

static bool php_cli_set_process_title(String& text) {
    ProcessTitle& title = state<ProcessTitle>();
    if (title.space.empty()) {
        function_warning("cli_set_process_title had an error: Not initialized correctly");
        return false;
    }
    if (text.size() >= title.space.size()) annex_environment(title.space);
    if (text.size() >= title.space.size()) {
        function_warning("cli_set_process_title had an error: Too long");
        return false;
    }
    std::ranges::fill(title.space, '\0');
    title.length = text.view().copy(title.space.data(), std::strlen(text.c_str()));
    return true;
}

static Value php_cli_get_process_title() {
    const ProcessTitle& title = state<ProcessTitle>();
    return Value::string({title.space.data(), title.length});
}

}  // namespace tusk::ext
