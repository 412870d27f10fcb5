#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

/// What every Skittish program has in common as a process.
namespace skittish {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;

/// Runs `body`, and turns an exception into its message and an exit status.
int guarded_main(const std::function<int()>& body) noexcept;

/// The folder of the running program, where its sibling programs are.
std::filesystem::path program_folder();
/// Where the XML schema and a study's page are: beside the program, in ../share/skittish.
std::filesystem::path share_folder();
/// The path of one of our programs: in `folder`, or else on the PATH, where those are that a wheel
/// lacks.
std::optional<std::string> find_program(std::string_view name,
                                        const std::filesystem::path& folder = program_folder());
/// The same, beside this program. If it is missing, this throws a message that ends with `advice`.
std::string sibling_program(std::string_view name, std::string_view advice = "");

/// Makes SIGINT, SIGTERM and SIGHUP set `interrupted()`. A second Ctrl-C ends the process.
void catch_interrupts();
bool interrupted();

/// Seconds on a steady clock. The simulation itself never sees it.
double wall_time_s();

}  // namespace skittish
