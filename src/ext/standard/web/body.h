// The body of a request: forms, uploaded files and php://input.
#pragma once

#include "ext/standard/streams/stream.h"

namespace tusk::ext::web {

struct Form {
    Arr fields = Array::empty();
    Arr files = Array::empty();
};

/// What `$_POST` and `$_FILES` start as. A body that breaks a limit gets PHP's warning.
Form read_posted_form();

Ref<Stream> open_input();

}  // namespace tusk::ext::web
