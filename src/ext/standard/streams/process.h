// Starting other programs.
#pragma once

#include <spawn.h>

#include <string>
#include <vector>

namespace tusk::ext {

/// The plan for a child process. It owns the descriptors given to it, and closes them when it goes.
class Launch {
public:
    Launch();
    Launch(const Launch&) = delete;
    Launch& operator=(const Launch&) = delete;
    ~Launch();

    /// Gives the child a copy of `descriptor` as `number`.
    bool share(int descriptor, int number);
    /// Connects `number` to a new pipe or socket, and returns the parent's end or -1.
    int connect_pipe(int number, bool child_writes);
    int connect_socket(int number);
    /// The descriptor that the child will get as `number`, or -1.
    int source_of(int number) const;
    void set_directory(const char* path);

    /// Searches PATH. Returns the child's id, or -1 with errno set. A null `environment` is inherited.
    pid_t start(const std::vector<std::string>& arguments, const std::vector<std::string>* environment = nullptr);

private:
    struct Inherited {
        int source;
        int number;
    };

    int connect(int number, int parent_end, int child_end);

    posix_spawn_file_actions_t actions_{};
    std::vector<Inherited> inherited_;
};

std::vector<std::string> shell_arguments(std::string_view command);
/// Waits, and returns the status as `pclose` gives it.
int wait_for_exit(pid_t child);

}  // namespace tusk::ext
