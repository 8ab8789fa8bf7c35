// Running a shell command, and quoting for one.
#include "ext/standard/streams/shell.h"

#include <unistd.h>

#include <cwchar>

#include "ext/standard/locale.h"
#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/process.h"
#include "ext/standard/streams/shell.stub.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"
#include "runtime/output.h"
#include "runtime/string_builder.h"

namespace tusk::ext {
namespace {

class CommandStream : public FileStream {
public:
    CommandStream(int descriptor, std::string_view open_mode, pid_t child)
        : FileStream(descriptor, open_mode), child_(child) {}

    int exit_status = -1;

protected:
    void release() override {
        FileStream::release();
        exit_status = wait_for_exit(child_);
    }

private:
    pid_t child_;
};

/// Null, with errno set, on failure.
Ref<CommandStream> open_command(const String& command, std::string_view mode) {
    Launch launch;
    const bool reads = mode[0] == 'r';
    const int descriptor = launch.connect_pipe(reads ? STDOUT_FILENO : STDIN_FILENO, reads);
    const pid_t child = descriptor < 0 ? -1 : launch.start(shell_arguments(command));
    if (child >= 0) return make_resource<CommandStream>(descriptor, mode, child);
    if (descriptor >= 0) close(descriptor);
    return nullptr;
}

template <class Consume>
Value run(const String& command, Reference* result_code, Consume consume) {
    if (require_path(command).is_empty()) throw_argument_value_error(1, "must not be empty");
    const Ref<CommandStream> stream = open_command(command, "rb");
    if (!stream) function_warning("Unable to fork [{}]", command);
    Value result = stream ? consume(*stream) : Value(false);
    if (stream) stream->close();
    if (result_code) assign(*result_code, stream ? stream->exit_status : -1);
    return result;
}

Value without_trailing_space(std::string_view line) {
    while (!line.empty() && ascii::is_space(line.back())) line.remove_suffix(1);
    return Value::string(line);
}

/// Copies `text`, calling `quote(position)` before each one-byte character. Bytes that are invalid in the locale are
/// dropped.
template <class Quote>
void quote_characters(StringBuilder& out, const String& text, std::string_view noun, Quote quote) {
    const auto longest = static_cast<size_t>(sysconf(_SC_ARG_MAX));
    if (require_path(text).size() > longest - 3)
        throw_value_error("{} exceeds the allowed length of {} bytes", noun, longest);
    start_using_locale();
    for (size_t position = 0; position < text.size();) {
        std::mbstate_t shift{};
        const size_t size = std::mbrlen(text.data() + position, text.size() - position, &shift);
        const bool is_valid = size <= text.size();
        if (size == 1) quote(position);
        if (is_valid) out.append(text.view().substr(position, size));
        position += is_valid ? size : 1;
    }
}

}  // namespace

Value php_exec(String& command, Reference* output, Reference* result_code) {
    return run(command, result_code, [&](Stream& stream) {
        Arr lines = output && output->value.is_array() ? output->value.as_array() : Array::empty();
        Value last = String::empty();
        while (const Str line = stream.read_line()) {
            last = without_trailing_space(*line);
            if (output) separate(lines).append(last);
        }
        if (output) assign(*output, std::move(lines));
        return last;
    });
}

Value php_system(String& command, Reference* result_code) {
    return run(command, result_code, [](Stream& stream) {
        Str last = String::empty();
        while (const Str line = stream.read_line()) echo(*(last = line));
        return without_trailing_space(*last);
    });
}

Value php_passthru(String& command, Reference* result_code) {
    return run(command, result_code, [](Stream& stream) {
        stream.copy_to(nullptr);
        return Value();
    });
}

Value php_shell_exec(String& command) {
    return run(command, nullptr, [](Stream& stream) {
        const Str output = stream.read_all();
        return output->is_empty() ? Value() : Value(output);
    });
}

Value php_popen(String& command, String& mode) {
    require_path(command);
    if (mode != "r" && mode != "rb" && mode != "re" && mode != "w" && mode != "wb" && mode != "we") {
        throw_argument_value_error(2, R"(must be one of "r", "rb", "w", or "wb")");
    }
    Ref<Stream> stream = open_command(command, mode);
    if (!stream) warn_about_path(fmt::format("{},{}", command, mode), std::strerror(errno));
    return or_false(std::move(stream));
}

int64_t php_pclose(const Value& argument) {
    Stream& stream = Stream::from(argument);
    if (!stream.may_be_closed) return -1;
    stream.close();
    const auto* command = dynamic_cast<CommandStream*>(&stream);
    return command ? command->exit_status : 0;
}

Str php_escapeshellarg(String& argument) {
    StringBuilder out;
    out.append('\'');
    quote_characters(out, argument, "Argument", [&](size_t position) {
        if (argument[position] == '\'') out.append("'\\'");
    });
    out.append('\'');
    return out.finish();
}

Str php_escapeshellcmd(String& command) {
    constexpr size_t kNone = std::string_view::npos;
    StringBuilder out;
    size_t closing_quote = kNone;
    quote_characters(out, command, "Command", [&](size_t position) {
        const char c = command[position];
        bool is_special = std::string_view("#&;`|*?~<>^()[]{}$\\\n\xff").find(c) != kNone;
        if (position == closing_quote) {
            closing_quote = kNone;
        } else if (c == '"' || c == '\'') {  // quotes that pair up stay as they are
            is_special = closing_quote != kNone || (closing_quote = command.view().find(c, position + 1)) == kNone;
        }
        if (is_special) out.append('\\');
    });
    return out.finish();
}

Str escape_shell_command(String& command) { return php_escapeshellcmd(command); }

int feed_command(const String& command, std::string_view input) {
    const Ref<CommandStream> stream = open_command(command, "wb");
    if (!stream) return -1;
    stream->write(input);
    stream->close();
    return stream->exit_status;
}

}  // namespace tusk::ext
