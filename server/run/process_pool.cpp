#include "server/run/process_pool.hpp"

#include "common/os/process.hpp"

namespace skittish {

pid_t ProcessPool::start(const std::string& program, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), sibling_program(program));
    try {
        return running_
            .emplace_back(std::move(arguments),
                          ChildOptions{.group = ChildOptions::Group::own_group})
            .pid();
    } catch (const std::system_error& error) {
        throw std::system_error(error.code(), "cannot start another process; try --brains pool:2");
    }
}

std::optional<ProcessPool::Exit> ProcessPool::reap() {
    if (running_.empty() || !any_child_has_ended()) return std::nullopt;
    for (auto child = running_.begin(); child != running_.end(); ++child) {
        if (const auto status = child->try_wait()) {
            const Exit ended{child->pid(), *status};
            running_.erase(child);
            return ended;
        }
    }
    return std::nullopt;
}

ProcessPool::~ProcessPool() {
    // They hold no state that this process lacks. Killing all before waiting for any is quicker.
    for (const ChildProcess& child : running_) child.signal(SIGKILL);
}

}  // namespace skittish
