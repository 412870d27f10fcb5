#include "common/os/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <memory>

namespace skittish::log {
namespace {

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("skittish", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        // Bare messages, since editors and scripts expect an error to start FILE:LINE:.
        made.set_formatter(
            std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::utc, ""));
        return made;
    }();
    return instance;
}

void write(spdlog::level::level_enum level, std::string_view message, std::string_view end) {
    logger().log(level, "{}{}{}", is_terminal() ? "\033[K" : "", message, end);
}

}  // namespace

void info(std::string_view message) { write(spdlog::level::info, message, "\n"); }
void warn(std::string_view message) { write(spdlog::level::warn, message, "\n"); }
void error(std::string_view message) { write(spdlog::level::err, message, "\n"); }

void warn(const Warnings& warnings) {
    for (const std::string& line : warnings.lines()) warn(line);
}

void progress(std::string_view message) {
    write(spdlog::level::info, message, is_terminal() ? "\r" : "\n");
}

bool is_terminal() { return isatty(STDERR_FILENO) == 1; }

void be_quiet() { logger().set_level(spdlog::level::warn); }

}  // namespace skittish::log
