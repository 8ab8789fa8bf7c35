// The other end of a web request, as the library sees it. A server provides one; the command line has none.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace tusk::ext::web {

class Client {
public:
    struct Variable {
        std::string_view name;
        std::string_view value;
    };

    /// Of several with one name, the last counts.
    std::optional<std::string_view> find(std::string_view name) const;
    std::string_view variable(std::string_view name) const { return find(name).value_or(""); }

    /// Both give false once the client has gone. `write` may hold bytes back.
    virtual bool write(std::string_view bytes) = 0;
    virtual bool flush() = 0;

    /// By their CGI names.
    std::vector<Variable> variables;
    std::string_view body;
    double arrival_time = 0;
    /// Whether `getenv` and `$_ENV` have the variables too, as under FastCGI.
    bool extends_environment = false;

protected:
    ~Client() = default;
};

/// Null unless the request came from the web.
Client* client();
/// Makes `client` that of the request, and the target of its output.
void attach(Client& client);

/// Sends the headers, and what has left the output buffers.
void flush_output();
/// The same if output has begun: for when the script is about to wait.
void flush_before_waiting();
/// Whether each write is flushed.
void set_implicit_flush(bool is_on);

}  // namespace tusk::ext::web
