#include "ext/standard/web/client.h"

#include "ext/standard/web/response.h"
#include "runtime/embedding.h"
#include "runtime/engine.h"

namespace tusk::ext::web {
namespace {

struct Attachment : ExtensionState {
    Client* client = nullptr;
    bool flushes_each_write = false;
};

void on_client_gone() {
    engine().output.is_closed = true;
    if (!ini().get_bool("ignore_user_abort")) exit_script(255);
}

void write_output(std::string_view bytes) {
    if (bytes.empty() || engine().output.is_closed) return;
    const Attachment& attachment = state<Attachment>();
    response().seal();
    if (!attachment.client->write(bytes) || (attachment.flushes_each_write && !attachment.client->flush()))
        on_client_gone();
}

}  // namespace

std::optional<std::string_view> Client::find(std::string_view name) const {
    for (size_t i = variables.size(); i-- > 0;) {
        if (variables[i].name == name) return variables[i].value;
    }
    return std::nullopt;
}

Client* client() { return state<Attachment>().client; }

void attach(Client& client) {
    state<Attachment>().client = &client;
    state<Embedding>().write = write_output;
}

void flush_output() {
    Output& output = engine().output;
    if (!client() || output.is_closed) return;
    response().seal();
    output.started = true;
    if (!client()->flush()) on_client_gone();
}

void flush_before_waiting() {
    // A client that has gone is noticed at the next write.
    if (client() && engine().output.started) client()->flush();
}

void set_implicit_flush(bool is_on) { state<Attachment>().flushes_each_write = is_on; }

}  // namespace tusk::ext::web
