#include "cli/command.h"

#include "cli/describe.h"
#include "cli/ini_files.h"
#include "cli/profiling.h"
#include "cli/run.h"
#include "cli/serve.h"
#include "cli/settings.h"
#include "cli/shell.h"
#include "cli/source_tools.h"
#include "cli/status.h"
#include "ext/standard/streams/standard_streams.h"
#include "ext/standard/system/output_buffers.h"
#include "ext/standard/system/process_title.h"
#include "jit/jit.h"
#include "runtime/background.h"
#include "runtime/phase.h"
#include "vm/cache/code_cache.h"

namespace tusk::cli {
namespace {

int perform(vm::Request& request, const Options& options) {
    switch (options.action) {
        case Action::Run: return run_file(options);
        case Action::RunCode: return run_code(options);
        case Action::ProcessLines: return process_lines(request, options);
        case Action::Interact: return run_shell(request, options);
        case Action::Lint: return lint(request, options);
        case Action::Highlight:
        case Action::Strip:
        case Action::Dump:
        case Action::Explore: return print_source(options);
        default: return describe(options);
    }
}

void echo_past_buffers(std::string_view text) {
    write_to_stdout(text);
    engine().output.started = false;
}

int start(vm::Request& request, const Options& options) {
    if (!options.syntax_error.empty()) {
        fmt::print(stderr, "{}\n", options.syntax_error);
        echo(usage());
        return kFailure;
    }
    if (!options.conflict.empty()) {
        echo(options.conflict + "\n");
        return kFailure;
    }
    if (options.action == Action::Serve) return run_server(options);
    ext::open_standard_streams();
    read_configuration(options);
    if (!apply_settings()) return kFailure;
    state<Background>().allow_thread();
    jit::start();
    if (options.profile && !start_profile(*options.profile)) return kFailure;
    if (options.runs > 1) echo_past_buffers("Executing for the first time...\n");
    return perform(request, options);
}

int repeat(vm::Request& request, const Options& options) {
    request.renew();
    echo_past_buffers("Finished execution, repeating...\n");
    ext::open_standard_streams();
    ext::start_configured_buffer();
    engine().services.set_time_limit(ini().get_int("max_execution_time"));
    return perform(request, options);
}

int finish(vm::Request& request) {
    state<Phase>().name = "PHP Request Shutdown";
    return request.finish();
}

}  // namespace

int run_command(vm::Request& request, std::span<char*> words) {
    const std::span<char*> arguments = words.subspan(!words.empty());
    const Options options = parse_options(arguments);
    ext::offer_title_space(words);
    if (options.hides_arguments) {
        for (char* argument : arguments) std::memset(argument, 0, std::strlen(argument));
    }
    int status = kSuccess;
    request.run([&] { status = start(request, options); });
    int script_status = finish(request);
    for (int64_t run = 1; run < options.runs && status == kSuccess; ++run) {
        request.run([&] { status = repeat(request, options); });
        script_status = finish(request);
    }
    if (options.profile && !finish_profile(*options.profile, options.file.value_or("tusk"))) status = kFailure;
    vm::cache::finish();
    state<Background>().finish();
    jit::print_statistics();
    return status == kSuccess ? script_status : status;
}

}  // namespace tusk::cli
