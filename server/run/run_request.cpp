#include "server/run/run_request.hpp"

#include <filesystem>

#include "common/error.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/text.hpp"

namespace skittish {

void check_address_file(const RunRequest& command) {
    if (command.address_file.empty()) return;
    const auto in_full = [](const std::string& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    };
    const std::string& recording = command.options.recording;
    if (!recording.empty() && in_full(command.address_file) == in_full(recording))
        throw InputError({"--address-file"}, "expected another name than the recording's");
    check_replaceable(command.address_file, command.options.overwrite);
}

void check_pausing(const RunOptions& options) {
    if (options.paused && options.refuse_control)
        throw InputError({"--paused"}, "no viewer could play the run, since it has --no-control");
}

void show_setup(std::uint32_t placed, std::uint32_t all) {
    log::progress("setting up: " + with_commas(placed) + " of " + with_commas(all) + " animals");
}

}  // namespace skittish
