#include "ext/standard/streams/process.h"

#include <fcntl.h>
#include <pty.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/process.stub.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/standard/system/process_changes.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

int exit_code(int status) { return WIFEXITED(status) ? WEXITSTATUS(status) : status; }

class Process : public Resource {
public:
    static Process& from(const Value& argument) {
        if (!argument.is_resource())
            throw_argument_type_error(1, "must be of type resource, {} given", value_name(argument));
        auto* process = dynamic_cast<Process*>(&argument.as_resource());
        if (process && !process->is_closed()) return *process;
        throw_type_error("{}(): supplied resource is not a valid process resource", running_function_name());
    }

    void close_pipes() {
        for (const Value& pipe : pipes->values()) pipe.as_resource().close();
    }

    pid_t id = -1;
    Str command;
    Arr pipes;
    /// Set once the child has exited, since it can only be waited for once.
    std::optional<int> final_status;

protected:
    std::string_view open_type_name() const override { return "process"; }
    void on_close() override {
        close_pipes();
        if (!final_status) waitpid(id, nullptr, WNOHANG);
    }
};

/// Reads the `$descriptor_spec` of `proc_open`.
class Plumbing {
public:
    explicit Plumbing(Launch& launch) : launch_(launch) {}
    Plumbing(const Plumbing&) = delete;
    Plumbing& operator=(const Plumbing&) = delete;
    ~Plumbing() {
        for (const int end : terminal_) close(end);
    }

    bool add(int number, const Value& specification) {
        if (specification.is_array()) return add_described(number, specification.as_array());
        if (!specification.is_resource()) throw_argument_value_error(2, "must only contain arrays and streams");
        Stream* stream = Stream::cast(specification);
        if (!stream) throw_type_error("proc_open(): supplied resource is not a valid stream resource");
        return add_stream(number, *stream);
    }

    Arr pipes = Array::make();

private:
    static const Value& part(const Array& description, int index, std::string_view name) {
        const Value* found = description.find(index);
        if (!found) throw_value_error("Missing {}", name);
        return found->deref();
    }

    bool add_described(int number, const Array& description) {
        const Str kind = to_string(part(description, 0, "handle qualifier"));
        if (*kind == "pipe") {
            const bool child_writes = (*to_string(part(description, 1, "mode parameter for 'pipe'")))[0] == 'w';
            return keep(number, launch_.connect_pipe(number, child_writes), child_writes ? "r" : "w");
        }
        if (*kind == "socket") return keep(number, launch_.connect_socket(number), "r+");
        if (*kind == "pty") return add_terminal(number);
        if (*kind == "redirect") return redirect(number, part(description, 1, "redirection target"));
        if (*kind == "null") return add_file(number, *String::make("/dev/null"), "r+");
        if (*kind == "file") {
            const Str path = to_string(part(description, 1, "file name parameter for 'file'"));
            return add_file(number, *path, *to_string(part(description, 2, "mode parameter for 'file'")));
        }
        function_warning("{} is not a valid descriptor spec/mode", *kind);
        return false;
    }

    bool add_file(int number, const String& path, std::string_view mode) {
        const Ref<Stream> file = open_stream(require_path(path, 2), mode);
        return file && add_stream(number, *file);
    }

    bool add_stream(int number, Stream& stream) {
        stream.synchronize();
        const int descriptor = stream.descriptor(false);
        if (descriptor >= 0 && stream.unread_size() > 0)
            function_warning("{} bytes of buffered data lost during stream conversion!", stream.unread_size());
        if (descriptor < 0)
            function_warning("Cannot represent a stream of type {} as a File Descriptor", stream.stream_type);
        return descriptor >= 0 && launch_.share(descriptor, number);
    }

    bool add_terminal(int number) {
        if (terminal_[0] < 0 && openpty(&terminal_[0], &terminal_[1], nullptr, nullptr, nullptr) != 0)
            return keep(number, -1, "");
        for (const int end : terminal_) fcntl(end, F_SETFD, FD_CLOEXEC);
        return launch_.share(terminal_[1], number) && keep(number, fcntl(terminal_[0], F_DUPFD_CLOEXEC, 0), "r+");
    }

    bool redirect(int number, const Value& target) {
        if (!target.is_int()) throw_value_error("Redirection target must be of type int, {} given", value_name(target));
        const auto wanted = static_cast<int>(target.as_int());
        const int source = launch_.source_of(wanted);
        if (source >= 0 || wanted == STDOUT_FILENO || wanted == STDERR_FILENO)
            return launch_.share(source >= 0 ? source : wanted, number);
        function_warning("Redirection target {} not found", wanted);
        return false;
    }

    bool keep(int number, int descriptor, std::string_view mode) {
        if (descriptor < 0) function_warning("Unable to create pipe {}", std::strerror(errno));
        if (descriptor >= 0) pipes->set(number, make_resource<FileStream>(descriptor, mode));
        return descriptor >= 0;
    }

    Launch& launch_;
    int terminal_[2] = {-1, -1};
};

std::vector<std::string> arguments_from(const Value& command) {
    if (command.is_string()) return shell_arguments(require_path(command.as_string()));
    if (command.as_array().is_empty()) throw_argument_value_error(1, "must not be empty");
    std::vector<std::string> arguments;
    for (const Value& element : command.as_array().values()) {
        const Str text = to_string(element);
        if (arguments.empty() && text->is_empty())
            throw_value_error("First element must contain a non-empty program name");
        if (text->contains_nul())
            throw_value_error("Command array element {} contains a null byte", arguments.size() + 1);
        arguments.emplace_back(text->view());
    }
    return arguments;
}

std::vector<std::string> environment_from(const Array& variables) {
    std::vector<std::string> entries;
    for (auto [name, value] : variables) {
        const Str text = to_string(value);
        if (text->is_empty()) continue;
        const bool is_named = name.is_string() && !name.as_string().is_empty();
        entries.push_back(is_named ? fmt::format("{}={}", name.as_string(), *text) : std::string(text->view()));
    }
    return entries;
}

}  // namespace

Launch::Launch() { posix_spawn_file_actions_init(&actions_); }

Launch::~Launch() {
    for (const Inherited& entry : inherited_) close(entry.source);
    posix_spawn_file_actions_destroy(&actions_);
}

bool Launch::share(int descriptor, int number) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0) inherited_.push_back({copy, number});
    return copy >= 0;
}

int Launch::connect(int number, int parent_end, int child_end) {
    inherited_.push_back({child_end, number});
    return parent_end;
}

int Launch::connect_pipe(int number, bool child_writes) {
    int ends[2];
    return pipe2(ends, O_CLOEXEC) == 0 ? connect(number, ends[!child_writes], ends[child_writes]) : -1;
}

int Launch::connect_socket(int number) {
    int ends[2];
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? connect(number, ends[0], ends[1]) : -1;
}

int Launch::source_of(int number) const {
    const auto found = std::ranges::find(inherited_, number, &Inherited::number);
    return found == inherited_.end() ? -1 : found->source;
}

void Launch::set_directory(const char* path) { posix_spawn_file_actions_addchdir_np(&actions_, path); }

pid_t Launch::start(const std::vector<std::string>& arguments, const std::vector<std::string>* environment) {
    // A source must lie above every number, or placing one could overwrite another.
    const int highest = inherited_.empty() ? 0 : std::ranges::max(inherited_, {}, &Inherited::number).number;
    for (Inherited& entry : inherited_) {
        if (entry.source <= highest)
            close(std::exchange(entry.source,
                                fcntl(entry.source, F_DUPFD_CLOEXEC, std::min(highest, INT32_MAX - 1) + 1)));
        errno = posix_spawn_file_actions_adddup2(&actions_, entry.source, entry.number);
        if (errno != 0) return -1;
    }
    forget_file_status();
    pid_t child = -1;
    errno = posix_spawnp(&child, arguments[0].c_str(), &actions_, nullptr, pointers_to(arguments).data(),
                         environment ? pointers_to(*environment).data() : environ);
    return errno == 0 ? child : -1;
}

std::vector<std::string> shell_arguments(std::string_view command) { return {"/bin/sh", "-c", std::string(command)}; }

int wait_for_exit(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return -1;
    }
    forget_file_status();
    return exit_code(status);
}

Value php_proc_open(const Value& command, const Array& descriptors, Reference& pipes, String* directory,
                    const Array* variables, const Array*) {
    const std::vector<std::string> arguments = arguments_from(command);
    const std::vector<std::string> environment = environment_from(variables ? *variables : Array::empty());
    Launch launch;
    Plumbing plumbing(launch);
    for (auto [number, specification] : descriptors) {
        if (number.is_string()) throw_argument_value_error(2, "must be an integer indexed array");
        if (!plumbing.add(static_cast<int>(number.as_int()), Value(specification.deref()))) return false;
    }
    if (directory) launch.set_directory(require_path(*directory, 4).c_str());
    const pid_t child = launch.start(arguments, variables ? &environment : nullptr);
    if (child < 0) {
        function_warning("Exec failed: {}", std::strerror(errno));
        return false;
    }
    Ref<Process> process = make_resource<Process>();
    process->id = child;
    process->command = command.is_string() ? command.as_string() : String::make(arguments[0]);
    process->pipes = plumbing.pipes;
    assign(pipes, plumbing.pipes);
    return process;
}

int64_t php_proc_close(const Value& argument) {
    Process& process = Process::from(argument);
    process.close_pipes();
    const int code = process.final_status ? exit_code(*process.final_status) : wait_for_exit(process.id);
    process.final_status = 0;
    process.close();
    return code;
}

bool php_proc_terminate(const Value& argument, int64_t signal) {
    const Process& process = Process::from(argument);
    return !process.final_status && kill(process.id, static_cast<int>(signal)) == 0;
}

Arr php_proc_get_status(const Value& argument) {
    Process& process = Process::from(argument);
    int status = process.final_status.value_or(0);
    const pid_t waited = process.final_status ? process.id : waitpid(process.id, &status, WNOHANG | WUNTRACED);
    const bool has_exited = waited > 0 && WIFEXITED(status);
    const bool is_signaled = waited > 0 && WIFSIGNALED(status);
    const bool is_stopped = waited > 0 && WIFSTOPPED(status);
    if (has_exited || is_signaled) process.final_status = status;
    if (process.final_status) forget_file_status();
    Arr report = Array::make(9);
    report->set_name("command", process.command);
    report->set_name("pid", process.id);
    report->set_name("cached", has_exited);
    report->set_name("running", waited == 0 || is_stopped);
    report->set_name("signaled", is_signaled);
    report->set_name("stopped", is_stopped);
    report->set_name("exitcode", has_exited ? WEXITSTATUS(status) : -1);
    report->set_name("termsig", is_signaled ? WTERMSIG(status) : 0);
    report->set_name("stopsig", is_stopped ? WSTOPSIG(status) : 0);
    return report;
}

bool php_proc_nice(int64_t priority) {
    spoil_process();
    errno = 0;
    if (nice(static_cast<int>(priority)) != -1 || errno == 0) return true;
    function_warning("Only a super user may attempt to increase the priority of a process");
    return false;
}

}  // namespace tusk::ext
