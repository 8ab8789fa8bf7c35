#include "cli/shell.h"

#include "cli/line_editor.h"
#include "cli/run.h"
#include "cli/shell_input.h"
#include "cli/status.h"
#include "cli/superglobals.h"
#include "ext/standard/system/setting_checks.h"
#include "runtime/convert.h"

namespace tusk::cli {
namespace {

/// Notes whether output ends its line, so that the prompt starts on a new one.
class LineWatcher final : public OutputFilter {
public:
    LineWatcher() = default;
    LineWatcher(const LineWatcher&) = delete;
    LineWatcher& operator=(const LineWatcher&) = delete;
    ~LineWatcher() {
        if (engine().output.filter == this) engine().output.filter = nullptr;
    }

    void watch() {
        if (!engine().output.filter) engine().output.filter = this;
    }
    void write(std::string_view bytes) override {
        if (!bytes.empty()) is_within_line_ = bytes.back() != '\n';
        write_to_stdout(bytes);
    }
    void finish(bool /*discard*/) override {
        if (is_within_line_) write("\n");
    }

private:
    bool is_within_line_ = false;
};

std::string prompt_for(const InputState& input) {
    const std::string_view pattern = ini().get_string("cli.prompt");
    std::string prompt;
    for (size_t i = 0; i < pattern.size(); ++i) {
        if (pattern[i] != '\\' || i + 1 == pattern.size()) {
            prompt += pattern[i];
            continue;
        }
        switch (pattern[++i]) {
            case 'b': prompt += input.block; break;
            case '>': prompt += input.opener; break;
            case 'n': prompt += '\n'; break;
            case 't': prompt += '\t'; break;
            case 'e': prompt += '\033'; break;
            case 'v': prompt += find_constant("PHP_VERSION")->value.as_string().view(); break;
            default: prompt += pattern[i];
        }
    }
    return prompt;
}

/// A line `#name=value` changes a setting.
bool take_as_setting(std::string_view line) {
    const size_t equals = line.find('=');
    if (!line.starts_with('#') || line.starts_with("#[") || equals == std::string_view::npos) return false;
    ext::change_setting(line.substr(1, equals - 1), line.substr(equals + 1), Ini::Stage::Runtime);
    return true;
}

/// In the shell, an uncaught exception is only a warning.
void run_statements(const std::string& code) {
    try {
        evaluate_code(code, "php shell code");
        check_pending();
    } catch (const Thrown&) {
        const Ref<Object> exception = take_exception();
        const Value& file = slot_of(*exception, ThrowableSlot::File);
        const Location where{&intern(*to_string(file)),
                             static_cast<uint32_t>(to_int(slot_of(*exception, ThrowableSlot::Line)))};
        if (exception->cls().name->view() == "ParseError")
            return report_without_ending(Severity::Parse, *to_string(slot_of(*exception, ThrowableSlot::Message)),
                                         where);
        report(Severity::Warning, fmt::format("Uncaught {}\n  thrown", *to_string(*exception)), where);
    }
}

}  // namespace

int run_shell(vm::Request& request, const Options& options) {
    define_superglobals(std::nullopt, options.arguments);
    write_to_stdout("Interactive shell\n\n");
    request.run([] { include_setting("auto_prepend_file"); });
    const LineEditor editor;
    LineWatcher output;
    std::string code;
    InputState input;
    while (const std::optional<std::string> line = editor.read(prompt_for(input))) {
        if (line == "exit" || line == "quit") break;
        if (code.empty() && take_as_setting(*line)) continue;
        input = state_of_input(code.append(*line).append("\n"));
        if (!input.is_complete) continue;
        output.watch();
        request.run([&] { run_statements(std::exchange(code, {})); });
        output.finish(false);
        engine().errors.had_fatal = false;
    }
    return kSuccess;
}

}  // namespace tusk::cli
