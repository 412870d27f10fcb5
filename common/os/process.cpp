#include "common/os/process.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <sstream>

#include "common/error.hpp"
#include "common/os/log.hpp"

namespace skittish {
namespace {

// A signal handler can reach nothing but a global.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
volatile std::sig_atomic_t signalled = 0;

void note_signal(int /*signal*/) { signalled = 1; }

}  // namespace

int guarded_main(const std::function<int()>& body) noexcept {
    try {
        const int status = body();
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw std::runtime_error("cannot write to standard output");
        return status;
    } catch (const InputError& error) {
        log::error(error.what());
        return exit_bad_input;
    } catch (const std::bad_alloc&) {
        log::error("out of memory");
    } catch (const std::exception& error) {
        log::error(error.what());
    }
    return exit_failed;
}

std::filesystem::path program_folder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path share_folder() { return program_folder().parent_path() / "share/skittish"; }

std::optional<std::string> find_program(std::string_view name,
                                        const std::filesystem::path& folder) {
    const char* const path = secure_getenv("PATH");
    std::istringstream rest(path != nullptr ? path : "");
    std::string next = folder;
    do {
        std::string program = fmt::format("{}/{}", next, name);
        if (next.starts_with('/') && access(program.c_str(), X_OK) == 0) return program;
    } while (std::getline(rest, next, ':'));
    return std::nullopt;
}

std::string sibling_program(std::string_view name, std::string_view advice) {
    if (const std::optional<std::string> program = find_program(name)) return *program;
    throw std::runtime_error(
        fmt::format("{} is not installed: expected it in {}, or on the PATH{}{}", name,
                    program_folder().string(), advice.empty() ? "" : ". ", advice));
}

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
        action = {};
        action.sa_handler = note_signal;
        // `timeout` and job control send SIGTERM twice at once, so only Ctrl-C counts twice.
        if (signal == SIGINT && log::is_terminal())
            action.sa_flags = static_cast<int>(SA_RESETHAND);
        sigaction(signal, &action, nullptr);
    }
}

bool interrupted() { return signalled != 0; }

double wall_time_s() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(now).count();
}

}  // namespace skittish
