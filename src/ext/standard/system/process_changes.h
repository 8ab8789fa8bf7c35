// What a script changes of its process must not reach the next request.
#pragma once

#include <functional>
#include <string_view>

namespace tusk::ext {

/// Has `undo` called once the request has ended, the newest first. Only the first for each `subject` is kept.
void undo_after_request(std::string_view subject, std::function<void()> undo);

/// For a change that cannot be undone, such as of the user or the root directory: no other request may follow.
void spoil_process();
bool is_process_spoiled();

}  // namespace tusk::ext
