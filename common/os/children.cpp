#include "common/os/children.hpp"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "common/os/process.hpp"
#include "common/os/tool.hpp"

namespace skittish {

std::string sibling_program(const std::string& name) {
    std::string path = (program_folder() / name).string();
    if (access(path.c_str(), X_OK) != 0)
        throw std::runtime_error(fmt::format("{} is not installed: expected it at {}", name, path));
    return path;
}

void hand_over(const std::string& name, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), sibling_program(name));
    const ArgumentList command(std::move(arguments));
    execv(command.program(), command.data());
    throw std::system_error(errno, std::generic_category(), "cannot start " + name);
}

pid_t Children::start(const std::string& program, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program);
    const ArgumentList command(std::move(arguments));
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0)
        throw std::system_error(errno, std::generic_category(),
                                "cannot start another process; try --brains pool:2");
    if (child == 0) {
        // The kernel ends the child with its parent, which may have ended already. A group of its
        // own keeps Ctrl-C for the parent, which then stops in good order.
        prctl(PR_SET_PDEATHSIG, SIGKILL);  // NOLINT(*-vararg)
        setpgid(0, 0);
        if (getppid() == parent) execv(command.program(), command.data());
        _exit(127);
    }
    running_.push_back(child);
    return child;
}

std::optional<Children::Exit> Children::reap() {
    int status = 0;
    const pid_t pid = running_.empty() ? 0 : waitpid(-1, &status, WNOHANG);
    if (pid <= 0 || std::erase(running_, pid) == 0) return std::nullopt;
    if (WIFSIGNALED(status))
        return Exit{pid, false, fmt::format("was killed by signal {}", WTERMSIG(status))};
    return Exit{pid, WEXITSTATUS(status) == 0,
                fmt::format("ended with status {}", WEXITSTATUS(status))};
}

Children::~Children() {
    // They hold nothing that is not also here, so there is nothing for them to save.
    for (const pid_t pid : running_) kill(pid, SIGKILL);
    for (const pid_t pid : running_) {
        while (waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
        }
    }
}

}  // namespace skittish
