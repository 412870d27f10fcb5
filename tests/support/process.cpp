#include "tests/support/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "common/os/process.hpp"

namespace skittish::test {
namespace {

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
    std::vector<std::string> all;
    for (char** entry = environ; *entry != nullptr; ++entry) all.emplace_back(*entry);
    for (const std::string& change : changes) {
        const std::string prefix = change.substr(0, change.find('=')) + '=';
        std::erase_if(all, [&](const std::string& entry) { return entry.starts_with(prefix); });
        if (change.starts_with(prefix)) all.push_back(change);
    }
    return all;
}

ChildProcess start(std::vector<std::string> words, std::vector<std::string> environment,
                   const Scratch& streams) {
    if (std::filesystem::exists(program_folder() / words.front()))
        words.front() = program_folder() / words.front();
    const ArgumentList arguments(words);
    const ArgumentList variables(std::move(environment));
    const std::string out = streams.write("out", "");
    const std::string err = streams.write("err", "");
    const auto in_child = [&] {
        dup2(creat(out.c_str(), 0), STDOUT_FILENO);
        dup2(creat(err.c_str(), 0), STDERR_FILENO);
        execvpe(arguments.program(), arguments.data(), variables.data());
        return 127;
    };
    return {in_child, {}};
}

}  // namespace

Process::Process(std::vector<std::string> words, const std::vector<std::string>& environment)
    : child_(start(std::move(words), environment_with(environment), streams_)) {}

Outcome Process::finish(double timeout_s) {
    if (!eventually([this] { return !running(); }, timeout_s))
        throw std::runtime_error("still running; it said: " + err());
    return {child_.wait().as_in_a_shell(), out(), err()};
}

std::string Process::await(const std::string& text, double timeout_s) const {
    std::string said;
    const auto said_it = [&] {
        said = err();
        return said.find('\n', said.find(text)) != std::string::npos;
    };
    if (!eventually(said_it, timeout_s))
        throw std::runtime_error("it never said \"" + text + "\", only: " + said);
    const std::size_t start = said.find(text) + text.size();
    return said.substr(start, said.find('\n', start) - start);
}

Outcome skittish(std::vector<std::string> arguments, const std::vector<std::string>& environment) {
    arguments.insert(arguments.begin(), "skittish");
    return Process(std::move(arguments), environment).finish();
}

bool eventually(const std::function<bool()>& condition, double timeout_s) {
    for (const double deadline_s = wall_time_s() + timeout_s; !condition();) {
        if (wall_time_s() > deadline_s) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

}  // namespace skittish::test
