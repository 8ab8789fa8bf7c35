#include "runner/process.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace tusk::runner {
namespace {

constexpr unsigned kTimeLimitSeconds = 60;

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

File temporary_file(std::string_view contents) {
    File file(std::tmpfile(), std::fclose);
    if (!file) throw std::system_error(errno, std::generic_category(), "cannot make a temporary file");
    std::fwrite(contents.data(), 1, contents.size(), file.get());
    std::rewind(file.get());
    return file;
}

[[noreturn]] void become(const std::vector<std::string>& command, int input, int output) {
    std::vector<char*> arguments;
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    alarm(kTimeLimitSeconds);  // The timer outlives exec.
    execv(arguments[0], arguments.data());
    std::perror(arguments[0]);
    _exit(127);
}

}  // namespace

ProcessResult run_process(const std::vector<std::string>& command, std::string_view input) {
    const File input_file = temporary_file(input);
    const File output_file = temporary_file("");
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start " + command[0]);
    if (child == 0) become(command, fileno(input_file.get()), fileno(output_file.get()));
    int status = 0;
    waitpid(child, &status, 0);

    ProcessResult result;
    if (WIFSIGNALED(status)) result.signal = WTERMSIG(status);
    std::rewind(output_file.get());
    char block[4096];
    while (const size_t size = std::fread(block, 1, sizeof block, output_file.get())) result.output.append(block, size);
    return result;
}

}  // namespace tusk::runner
