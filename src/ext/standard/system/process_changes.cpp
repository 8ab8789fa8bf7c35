#include "ext/standard/system/process_changes.h"

#include <string>
#include <unordered_set>
#include <vector>

#include "ext/standard/streams/watched_paths.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

struct ProcessChanges : ExtensionState {
    ~ProcessChanges() override {
        for (; !undoings.empty(); undoings.pop_back()) undoings.back()();
    }

    std::unordered_set<std::string> subjects;
    std::vector<std::function<void()>> undoings;
    bool is_spoiled = false;
};

}  // namespace

void undo_after_request(std::string_view subject, std::function<void()> undo) {
    ProcessChanges& changes = state<ProcessChanges>();
    if (changes.subjects.emplace(subject).second) changes.undoings.push_back(std::move(undo));
}

void spoil_process() {
    state<ProcessChanges>().is_spoiled = true;
    state<WatchedPaths>().stop();
}
bool is_process_spoiled() { return state<ProcessChanges>().is_spoiled; }

}  // namespace tusk::ext
