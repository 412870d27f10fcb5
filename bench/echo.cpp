// Bare UDP echo, as a yardstick: lockstep round trips on loopback to 1,000 processes that do no
// work. No world with a process for each animal can be faster. Prints round trips a second.
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <iostream>
#include <system_error>
#include <vector>

namespace {

constexpr std::size_t echoers = 1'000;
constexpr int rounds = 100;
constexpr std::size_t question_bytes = 100;
constexpr std::size_t answer_bytes = 32;
/// A stock receive buffer holds this many answers.
constexpr std::size_t in_flight = 128;

template <class Result>
Result checked(Result result, const char* call) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), call);
    return result;
}

/// A socket on a free port of loopback. It is left for the end of the process to close.
struct Port {
    int descriptor = checked(socket(AF_INET, SOCK_DGRAM, 0), "socket");
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};

    Port() {
        socklen_t length = sizeof address;
        checked(bind(descriptor, reinterpret_cast<sockaddr*>(&address), length), "bind");
        checked(getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &length), "name");
    }
    void say(const Port& to, std::size_t bytes) const {
        const std::array<char, question_bytes> blank{};
        checked(sendto(descriptor, blank.data(), bytes, 0,
                       reinterpret_cast<const sockaddr*>(&to.address), sizeof to.address),
                "sendto");
    }
    void hear() const {
        std::array<char, question_bytes> ignored{};
        checked(recv(descriptor, ignored.data(), ignored.size(), 0), "recv");
    }
};

[[noreturn]] void echo(const Port& own, const Port& asker) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    while (true) {
        own.hear();
        own.say(asker, answer_bytes);
    }
}

void ask_all(const Port& asker, const std::vector<Port>& ports) {
    for (std::size_t i = 0; i < echoers + in_flight; ++i) {
        if (i >= in_flight) asker.hear();
        if (i < echoers) asker.say(ports[i], question_bytes);
    }
}

double round_trips_per_s() {
    const Port asker;
    const timeval limit{.tv_sec = 5};
    checked(setsockopt(asker.descriptor, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit), "option");
    std::vector<Port> ports;
    std::vector<pid_t> processes;
    while (ports.size() < echoers) {
        const Port& port = ports.emplace_back();
        if (processes.emplace_back(checked(fork(), "fork")) == 0) echo(port, asker);
        close(port.descriptor);
    }

    ask_all(asker, ports);
    const auto began = std::chrono::steady_clock::now();
    for (int round = 0; round < rounds; ++round) ask_all(asker, ports);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
    for (const pid_t process : processes) kill(process, SIGKILL);
    while (wait(nullptr) > 0) {
    }
    return echoers * rounds / elapsed.count();
}

}  // namespace

int main() try { std::cout << round_trips_per_s() << '\n'; } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
