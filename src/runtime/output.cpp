#include "runtime/output.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "runtime/embedding.h"
#include "runtime/engine.h"

namespace tusk {

void echo(std::string_view bytes) {
    OutputFilter* filter = engine().output.filter;
    filter ? filter->write(bytes) : write_to_stdout(bytes);
}

void write_to_stdout(std::string_view bytes) {
    Output& output = engine().output;
    if (!output.started && !bytes.empty()) {
        const Location where = current_location();
        output.started = true;
        output.started_file = where.file ? where.file->view() : "";
        output.started_line = where.line;
    }
    if (const Embedding& embedding = state<Embedding>(); embedding.write) return embedding.write(bytes);
    while (!bytes.empty() && !output.is_closed) {
        const ssize_t written = write(STDOUT_FILENO, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<size_t>(written));
        } else if (errno == EAGAIN) {
            pollfd waiting{STDOUT_FILENO, POLLOUT, 0};
            poll(&waiting, 1, -1);
        } else if (errno != EINTR) {
            // Nobody is listening any more, as under `| head`.
            output.is_closed = true;
            if (!ini().get_bool("ignore_user_abort")) exit_script(255);
        }
    }
}

}  // namespace tusk
