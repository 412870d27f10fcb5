#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace skittish {

/// The path of a program that is installed beside this one.
std::string sibling_program(const std::string& name);

/// Becomes that program.
[[noreturn]] void hand_over(const std::string& name, std::vector<std::string> arguments);

/// Processes that never outlive this one, even if it is killed.
class Children {
  public:
    struct Exit {
        pid_t pid;
        bool clean;
        std::string how;
    };

    Children() = default;
    Children(const Children&) = delete;
    Children& operator=(const Children&) = delete;
    Children(Children&&) = delete;
    Children& operator=(Children&&) = delete;
    ~Children();

    pid_t start(const std::string& program, std::vector<std::string> arguments);
    /// One that has ended since the last call, if any has.
    std::optional<Exit> reap();

  private:
    std::vector<pid_t> running_;
};

}  // namespace skittish
